// What a tap at the table sends. The page holds no rules: it picks from `legal`, or asks why not.

import { DURATIONS } from "../lib/time.js";
import { attempt, explain, request } from "../net/api.js";
import { arm, myToken, send } from "../room/connection.js";
import { hasJustSlipped, timing } from "../room/races.js";
import { catchable, exposures, legalMove, ownSeats, seated } from "../store/queries.js";
import { kindsIn } from "../store/rules.js";
import { complain, notify, set, state } from "../store/store.js";
import { faceOf, rankName, t } from "../store/words.js";
import { shake } from "../ui/effects.js";
import { sound } from "../ui/sound.js";

const ECHO_MS = 1500; // after a call has worked, a second tap this soon is the same tap

/** @type {Element | null} */
let tapped = null;
const calledUntil = { uno: 0, catch: 0 };
let calledAt = 0; // the second half of that tap must not arm the next player's call
let caughtUntil = 0; // the end of the exposure that the newest catch was for
/** When each seat of this device last moved. @type {Record<string, number>} */
const movedAt = {};

/** Unlike a complaint, the news of a lost race outlasts the next move. @param {string | null} refusal */
const tell = (refusal) => (refusal === "lost_race" ? notify(t("refused.lost_race")) : explain(refusal));

/** A move is sent, or sent again, only into the position that it was chosen for. */
function position() {
  const game = state.view?.game;
  return JSON.stringify([game?.commit, game?.turn, game?.phase, game?.top, game?.hand]);
}

/** @param {Command} move @param {(refusal: string | null) => void} done */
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
  if (move.card) state.parts.scenes?.layOwn(move.card, tapped);
  movedAt[`${state.view?.game?.seat}`] = Date.now();
  set({ sent: move, choices: null, notice: "", hint: null });
  sendMove({ ...move, ...timing() }, (refusal) => {
    if (state.sent === move) set({ sent: null });
    tell(refusal);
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
  if (hasJustSlipped(card, DURATIONS.echo)) return tell("lost_race");
  tapped = element;
  const ways = game.legal.filter((move) => move.card === card);
  if (ways.length) choose(ways);
  else askWhyNot(game, card, element);
}

/** The server may know of a turn that this page has yet to see, and then the card is played as meant.
 * @param {Game} game @param {string} card @param {Element} element */
function askWhyNot({ top, color, seat }, card, element) {
  const tappedAt = Date.now();
  shake(element.firstElementChild);
  sound("refused");
  set({ choices: null });
  sendMove({ type: "play", card }, (refusal) => {
    const ways = state.view?.game?.legal.filter((move) => move.card === card) ?? [];
    if (!refusal) movedAt[`${seat}`] = tappedAt;
    if (refusal && ways.length > 1) return choose(ways);
    if (refusal !== "does_not_fit" || !top) return tell(refusal);
    const face = faceOf(top);
    const values = { color: t(`color.${color}`), rank: rankName(face.rank) };
    complain(face.color === "wild" ? t("misfit.color", values) : t("misfit.color_or_rank", values));
  });
}

/** @type {Record<string, string>} */
const NO_DRAW = { color: "name_a_color", more: "finish_the_run", drawn: "must_play_drawn", play: "must_play" };

/** @param {Game} game */
export function draw(game) {
  const move = legalMove(game, "draw");
  if (move) makeMove(move);
  else if (legalMove(game, "pass")) complain(t("turn.drawn"));
  else if (state.view?.cover) complain(t("cover.first"));
  else explain(game.turn === game.seat ? NO_DRAW[game.phase] : "not_your_turn");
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
  if (type === "uno") set({ calling: true });
  /** @param {string | null} refusal */
  const done = (refusal) => {
    calledUntil[type] = refusal ? 0 : Date.now() + ECHO_MS;
    if (type === "uno") set({ calling: false });
    if (refusal) caughtUntil = 0;
    if (refusal !== "not_exposed") tell(refusal); // its card was refused, and that has been explained
  };
  send({ type, ...fields }, done, stillWanted);
}

/** A countdown comes before a call in advance: on a shared device it may be for who has just passed it on.
 * @param {Room} room @param {Game} game */
export function callUno(room, game) {
  const { sent, armed } = state;
  const exposed = exposures(game).flatMap(({ seat }) => (ownSeats(game).includes(seat) ? seat : []));
  const justPlayed = sent?.card && !sent.more && !armed && nearsLastCard(room, game);
  const seat = justPlayed || exposed.includes(game.seat ?? -1) ? game.seat : exposed[0];
  const now = Date.now();
  const isEcho = now < calledUntil.uno;
  if (seat != null) {
    calledAt = now;
    if (!isEcho) call("uno", { as: seated(room)[seat].id, ...timing(), took: now - movedAt[seat] || null });
  } else if (nearsLastCard(room, game)) {
    if (now - calledAt >= DURATIONS.echo) arm(true);
  } else if (game.hand.length > 1 && !isEcho) {
    if (hasJustSlipped("call", ECHO_MS)) tell("lost_race");
    else complain(t("uno.hint"));
  }
}

/** With nobody exposed this is a guess, and the server makes a wrong one wait. @param {Room} room @param {Game} game */
export function catchSomeone(room, game) {
  const { rules, players } = room;
  const teamOf = (/** @type {number | null} */ seat) => players.find((player) => player.seat === seat)?.team ?? seat;
  const rivals = [...game.counts.keys()].filter((seat) => teamOf(seat) !== teamOf(game.seat) && game.counts[seat]);
  const exposure = catchable(room, game);
  if (Date.now() < calledUntil.catch && (!exposure || exposure.until === caughtUntil)) return;
  if (!exposure && hasJustSlipped("call", ECHO_MS)) return tell("lost_race");
  caughtUntil = exposure?.until ?? 0;
  const target = exposure?.seat ?? rivals.sort((a, b) => game.counts[a] - game.counts[b])[0];
  const tappedAt = Date.now();
  call("catch", { target, ...(exposure && timing()) }, () => Date.now() - tappedAt < rules.catch_seconds * 1000);
}

export const askForHint = () =>
  attempt("hint", async () => {
    const moment = () => `${position()} ${state.view?.game?.counts}`;
    const askedIn = moment();
    /** @type {Advice} */
    const hint = await request(`/rooms/${state.code}/hint`, undefined, myToken());
    if (moment() === askedIn) set({ hint });
  });
