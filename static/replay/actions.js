// Fetches a finished round in pieces.

import { attempt, codeOf, explain, persist } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { read } from "../room/connection.js";
import { someone } from "../room/forgotten.js";
import { shownReplay, showScreen } from "../room/screen.js";
import { set, state } from "../store/store.js";
import { closeSheet } from "../ui/controls.js";

export const PIECE_STEPS = 150;

/** @param {number} number @param {number} piece @returns {Promise<OpenRound>} */
const fetchPiece = (number, piece) => read(`rounds/${number}/steps?start=${piece * PIECE_STEPS}&count=${PIECE_STEPS}`);

/** The round that was last asked for. */
let wantedNumber = 0;

/** @param {Replay} replay */
export const showReplay = (replay) => showScreen({ name: "replay", isDetour: true, replay });

/** An answer that comes after the page has moved on is dropped. @param {number} number */
export function openReplay(number, step = 0) {
  wantedNumber = number;
  attempt(`replay ${number}`, async () => {
    const moment = () => `${state.code} ${state.view?.room.round} ${state.view?.room.status} ${wantedNumber}`;
    const [askedAt, round] = await Promise.all([moment(), fetchPiece(number, 0), loadPart("replay")]);
    if (moment() !== askedAt) return;
    round.players = round.players.map((name, seat) =>
      round.forgotten.includes(round.ids?.[seat] ?? "") ? someone() : name,
    );
    const seat = Math.max(round.ids?.indexOf(state.view?.you ?? "") ?? 0, 0);
    closeSheet();
    showReplay({ number, step: 0, round, pieces: [round.steps], seat, remarks: null });
    stepTo(step);
    coach(seat);
  });
}

/** @param {Partial<Replay>} changes */
function changeReplay(changes) {
  const replay = shownReplay();
  if (replay) showReplay({ ...replay, ...changes });
}

/** @param {number} seat */
export function coach(seat) {
  const { number, pieces } = shownReplay() ?? {};
  changeReplay({ seat, remarks: null });
  const isWanted = () => shownReplay()?.pieces === pieces && shownReplay()?.seat === seat;
  persist(() => read(`rounds/${number}/advice?seat=${seat}`), isWanted).then(
    ({ remarks }) => isWanted() && changeReplay({ remarks }),
    (error) => isWanted() && explain(codeOf(error)),
  );
}

/** @param {number} wanted */
export function stepTo(wanted) {
  const replay = shownReplay();
  if (!replay) return;
  const step = Math.min(Math.max(wanted, 0), replay.round.total - 1);
  const { pieces, number } = replay;
  const piece = Math.floor(step / PIECE_STEPS);
  changeReplay({ step });
  if (pieces[piece]) return;
  pieces[piece] = [];
  const isWanted = () => shownReplay()?.pieces === pieces;
  persist(() => fetchPiece(number, piece), isWanted).then(
    ({ steps }) => {
      pieces[piece] = steps;
      set();
    },
    (error) => {
      delete pieces[piece];
      if (isWanted()) explain(codeOf(error));
    },
  );
}
