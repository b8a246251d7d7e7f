// Questions about a view of a room, and about the server's clock.
import { mostSeats } from "./rules.js";
import { state } from "./store.js";

const HURRIED_SECONDS = 30;

/** As this screen has it, and so late by the way here. */
export const serverNow = () => Date.now() + state.clockOffset;

/** Whether that player is on this device. @param {View} view @param {string | null | undefined} id */
export const isHere = ({ here, you }, id) => id === you || Boolean(id && here?.includes(id));

/** @param {View} view */
export const isShared = ({ here }) => Number(here?.length) > 1;

/** Whom a sentence calls "you". On a shared device that would not say who. @param {View | null} view */
export const reader = (view) => (view && !isShared(view) ? me(view) : undefined);

/** A day's deal or a practice round: its players and rules cannot change. @param {Room} room */
export const isFixedTable = ({ daily, practice }) => Boolean(daily || practice);

/** Whether people can be invited to it, or added. @param {Room} room */
export const takesPeople = (room) => !room.party && !isFixedTable(room);

/** The seats of this device. @param {Game} game */
export const ownSeats = ({ seats, seat }) => seats ?? [seat];

/** @param {View} view */
export const isHost = (view) => isHere(view, view.room.host);

/** The server says who may do what. @param {View} view @param {string} command or a setting of `set_room` */
export const may = (view, command) => view.may.includes(command);

/** Whether someone on this device may confirm whose a seat is. @param {View} view */
export const mayVouch = (view) => view.room.players.some(({ id, vouches }) => vouches && isHere(view, id));

/** @param {View} view */
export const me = (view) => view.room.players.find((player) => player.id === view.you);

/** @param {Room} room */
export const members = (room) => room.players.filter((player) => !player.left);

/** Without a kept room's regulars who have not come this evening. @param {Room} room */
export const present = (room) => members(room).filter(({ absent }) => !absent);

/** A bot brings its own seat, as long as a room can have another. @param {View} view */
export const mayAddBot = (view) => may(view, "add_bot") && present(view.room).length < mostSeats();

/** @param {Room} room @returns {Player[]} by seat */
export const seated = (room) =>
  room.players.filter((player) => player.seat !== null).sort((a, b) => Number(a.seat) - Number(b.seat));

/** @param {Game | null | undefined} game */
export const isMyTurn = (game) => game?.turn != null && game.turn === game.seat;

/** Whether the table waits for this very person. @param {View} view */
export const isAwaited = (view) =>
  isMyTurn(view.game) && !view.room.paused && !view.room.leftover && !me(view)?.stand_in;

/** @param {Game} game @param {"draw" | "pass" | "challenge"} type a draw also takes a penalty */
export const legalMove = (game, type) => game.legal.find((move) => move.type === type);

/** @param {Game} game */
export const exposures = (game) => game.exposed.filter(({ until }) => until > serverNow());

/** The exposure of a rival, and never of a partner. @param {Room} room @param {Game} game */
export function catchable(room, game) {
  const teamOf = (/** @type {number} */ seat) => seated(room)[seat].team ?? seat;
  const mayCatch = (/** @type {number} */ seat) =>
    game.legal.some(({ type, target }) => type === "catch" && target === seat);
  const isRival = (/** @type {number} */ seat) => ownSeats(game).some((own) => teamOf(seat) !== teamOf(Number(own)));
  return exposures(game).find(({ seat }) => mayCatch(seat) && isRival(seat));
}

/** @param {Room} room @param {string | null | undefined} id */
export const playerOf = (room, id) => room.players.find((player) => player.id === id);

/** The refusal that a newcomer would get, if any. @param {Room} room */
export const whyClosed = (room) =>
  room.locked ? "room_locked" : present(room).length >= room.rules.seats ? "room_full" : "";

/** @param {Room} room */
const peopleInRound = (room) => seated(room).filter((player) => !player.bot && !player.left);

/** @param {View} view */
export const playsAlone = ({ room, you }) => `${peopleInRound(room).map(({ id }) => id)}` === you;

/** @param {number} until @param {number} ms */
export const share = (until, ms) => Math.max(0, Math.min(1, (until - serverNow()) / ms));

/** The share of the turn that is left. With no turn clock, a deadline is that of a hurried turn.
 * @param {Room} room @param {Game} game */
export const timeLeft = ({ rules }, { deadline }) =>
  deadline ? share(deadline, (rules.turn_seconds || HURRIED_SECONDS) * 1000) : 1;

/** @param {number} until */
export const secondsTo = (until) => Math.max(0, Math.ceil((until - serverNow()) / 1000));
