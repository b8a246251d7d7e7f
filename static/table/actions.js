// What a tap at the table sends. The page holds no rules: it picks from `legal`, or asks why not.

import { attempt, explain, request } from "../net/api.js";
import { flyToPile } from "../room/animations.js";
import { arm, myToken, send } from "../room/connection.js";
import { catchable, exposures, ownSeats, seated } from "../store/queries.js";
import { kindsIn } from "../store/rules.js";
import { complain, set, state } from "../store/store.js";
import { faceOf, rankName, t } from "../store/words.js";
import { shake } from "../ui/effects.js";
import { sound } from "../ui/sound.js";

const ECHO_MS = 1500; // after a call has worked, a second tap this soon is the same tap

/** @type {Element | null} */
let tapped = null;
const calledUntil = { uno: 0, catch: 0 };
let caughtUntil = 0; // the end of the exposure that the newest catch was for

/** A move is sent, or sent again, only into the position that it was chosen for. */
function position() {
  const game = state.view?.game;
  return JSON.stringify([game?.commit, game?.turn, game?.phase, game?.top, game?.hand]);
}

/** @param {Move} move @param {(refusal: string | null) => void} done */
function sendMove(move, done) {
  const chosenIn = position();
  const uno = state.armed && move.type === "play";
  if (uno) calledUntil.uno = Date.now() + ECHO_MS;
  send(uno ? { ...move, uno } : move, done, () => position() === chosenIn);
}

/** @param {Move} move one of `legal` @param {string[]} [run] the cards that are to follow it */
export function makeMove(move, run = []) {
  if (state.sent) return;
  if (state.view?.room.paused) return explain("paused");
  if (move.card) flyToPile(move.card, tapped);
  set({ sent: move, choices: null, notice: "", hint: null });
  sendMove(move, (refusal) => {
    if (state.sent === move) set({ sent: null });
    explain(refusal);
    if (!refusal && move.more) goOn(run);
  });
}

/** @param {string[]} run */
function goOn([card, ...rest]) {
  const legal = state.view?.game?.legal.filter((move) => move.card) ?? [];
  const ways = card ? legal.filter((move) => move.card === card && Boolean(move.more) === rest.length > 0) : legal;
  if (ways.length === 1) makeMove(ways[0], rest);
  else if (card) set({ choices: ways });
}

/** @param {Move[]} ways to play one card */
export function choose(ways) {
  if (ways.length === 1) makeMove(ways[0]);
  else set({ choices: ways });
}

/** @param {Game} game @param {string} card @param {Element} element */
export function tapCard(game, card, element) {
  if (state.sent) return;
  if (state.view?.room.paused) return explain("paused");
  tapped = element;
  const ways = game.legal.filter((move) => move.card === card);
  if (ways.length) choose(ways);
  else askWhyNot(game, card, element);
}

/** The server may know of a turn that this page has yet to see, and then the card is played as meant.
 * @param {Game} game @param {string} card @param {Element} element */
function askWhyNot({ top, color }, card, element) {
  shake(element.firstElementChild);
  sound("refused");
  set({ choices: null });
  sendMove({ type: "play", card }, (refusal) => {
    const ways = state.view?.game?.legal.filter((move) => move.card === card) ?? [];
    if (refusal && ways.length > 1) return choose(ways);
    if (refusal !== "does_not_fit" || !top) return explain(refusal);
    const face = faceOf(top);
    const values = { color: t(`color.${color}`), rank: rankName(face.rank) };
    complain(face.color === "wild" ? t("misfit.color", values) : t("misfit.color_or_rank", values));
  });
}

/** The move that is not a card: draw, take a penalty, or pass. @param {Game} game */
export const restMove = (game) => game.legal.find((move) => move.type === "draw" || move.type === "pass");

/** @type {Record<string, string>} */
const NO_REST = { color: "name_a_color", more: "finish_the_run", drawn: "must_play_drawn", play: "must_play" };

/** @param {Game} game */
export function drawOrPass(game) {
  const move = restMove(game);
  if (move) makeMove(move);
  else if (state.view?.cover) complain(t("cover.first"));
  else explain(game.turn === game.seat ? NO_REST[game.phase] : "not_your_turn");
}

/** Whether the next play can leave one card. @param {Room} room @param {Game} game */
export function nearsLastCard({ rules }, { hand, legal }) {
  const sheds = kindsIn(rules).flatMap((kind) => (kind.sheds ? [faceOf(kind.face).rank] : []));
  /** @param {"color" | "rank"} part @param {string} card */
  const unlike = (part, card) => hand.filter((other) => faceOf(other)[part] !== faceOf(card)[part]).length;
  /** @param {Move} move */
  const leavesOne = ({ card = "", more }) =>
    more ? unlike("rank", card) < 2 : sheds.includes(faceOf(card).rank) && unlike("color", card) === 1;
  return hand.length === 2 || legal.some(leavesOne);
}

/** @param {"uno" | "catch"} type @param {Partial<Command>} fields @param {() => boolean} [stillWanted] */
function call(type, fields, stillWanted) {
  calledUntil[type] = Date.now() + 10 * ECHO_MS;
  /** @param {string | null} refusal */
  const done = (refusal) => {
    calledUntil[type] = refusal ? 0 : Date.now() + ECHO_MS;
    if (refusal) caughtUntil = 0;
    explain(refusal);
  };
  send({ type, ...fields }, done, stillWanted);
}

/** @param {Room} room @param {Game} game */
export function callUno(room, game) {
  const exposed = exposures(game).some(({ seat }) => seat === game.seat);
  const justPlayed = state.sent?.type === "play" && game.hand.length === 2;
  const isEcho = Date.now() < calledUntil.uno;
  const beside = exposures(game).find(({ seat }) => ownSeats(game).includes(seat)); // who has just passed the device on
  if (exposed || (justPlayed && !state.armed)) isEcho || call("uno", {});
  else if (nearsLastCard(room, game)) arm(true);
  else if (beside) call("uno", { as: seated(room)[beside.seat].id });
  else if (!isEcho && game.hand.length > 1) complain(t("uno.hint"));
}

/** With nobody exposed this is a guess, and the server makes a wrong one wait. @param {Room} room @param {Game} game */
export function catchSomeone(room, game) {
  const { rules, players } = room;
  const teamOf = (/** @type {number | null} */ seat) => players.find((player) => player.seat === seat)?.team ?? seat;
  const rivals = [...game.counts.keys()].filter((seat) => teamOf(seat) !== teamOf(game.seat) && game.counts[seat]);
  const exposure = catchable(room, game);
  if (Date.now() < calledUntil.catch && (!exposure || exposure.until === caughtUntil)) return;
  caughtUntil = exposure?.until ?? 0;
  const target = exposure?.seat ?? rivals.sort((a, b) => game.counts[a] - game.counts[b])[0];
  const tappedAt = Date.now();
  call("catch", { target }, () => Date.now() - tappedAt < rules.catch_seconds * 1000);
}

export const askForHint = () =>
  attempt("hint", async () => {
    const moment = () => `${position()} ${state.view?.game?.counts}`;
    const askedIn = moment();
    /** @type {Advice} */
    const hint = await request(`/rooms/${state.code}/hint`, undefined, myToken());
    if (moment() === askedIn) set({ hint });
  });
