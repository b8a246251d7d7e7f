// Fetches the history, and a finished round in pieces.

import { attempt, codeOf, request } from "../net/api.js";
import { set, state } from "../state/state.js";
import { explain } from "./room.js";

export const PIECE_STEPS = 150;

/** @param {number} number @param {number} piece @returns {Promise<OpenRound>} */
const fetchPiece = (number, piece) =>
  request(`/rooms/${state.code}/rounds/${number}/steps?start=${piece * PIECE_STEPS}&count=${PIECE_STEPS}`);

/** An answer that comes after the page has moved on is dropped. @param {number} number */
export const openReview = (number) =>
  attempt(async () => {
    const moment = () => `${state.code} ${state.view?.room.round} ${state.view?.room.status}`;
    const [askedAt, round] = [moment(), await fetchPiece(number, 0)];
    if (moment() !== askedAt) return;
    const own = round.ids?.indexOf(state.view?.you ?? "") ?? -1;
    const review = { number, step: 0, round, pieces: [round.steps], seat: Math.max(own, 0), remarks: null };
    set({ review, sheet: null });
    coach(review.seat);
  });

/** @param {number} seat */
export function coach(seat) {
  if (!state.review) return;
  const { number } = state.review;
  set({ review: { ...state.review, seat, remarks: null } });
  request(`/rooms/${state.code}/rounds/${number}/advice?seat=${seat}`).then(
    ({ remarks }) =>
      state.review?.number === number && state.review.seat === seat && set({ review: { ...state.review, remarks } }),
    (error) => explain(codeOf(error)),
  );
}

/** @param {number} wanted */
export function stepTo(wanted) {
  const { review } = state;
  if (!review) return;
  const step = Math.min(Math.max(wanted, 0), review.round.total - 1);
  const { pieces, number } = review;
  const piece = Math.floor(step / PIECE_STEPS);
  set({ review: { ...review, step } });
  if (pieces[piece]) return;
  pieces[piece] = [];
  fetchPiece(number, piece).then(
    ({ steps }) => {
      pieces[piece] = steps;
      set();
    },
    (error) => {
      delete pieces[piece];
      explain(codeOf(error));
    },
  );
}

/** Opens the score sheet or, with `before`, adds an older page to it. @param {number} [before] */
export const openHistory = (before) =>
  attempt(async () => {
    const { code } = state;
    if (!before) set({ history: null, sheet: { name: "history" } });
    /** @type {Chronicle} */
    const page = await request(`/rooms/${code}/history${before ? `?before=${before}` : ""}`);
    const matches = before ? [...(state.history?.matches ?? [])] : [];
    for (const match of page.matches) {
      const later = matches.find(({ number }) => number === match.number);
      if (later) later.rounds = [...match.rounds, ...later.rounds];
      else matches.push(match);
    }
    if (state.code === code) set({ history: { ...page, matches } });
  });
