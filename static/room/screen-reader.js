// What a screen reader says: all that the table shows, once and in order, with the turn and the top card last.
// Both of its live regions are in the page from the start.

import { find, h, patch } from "../lib/dom.js";
import {
  catchable,
  exposures,
  isAwaited,
  isShared,
  legalMove,
  playerOf,
  reader,
  seated,
  secondsTo,
} from "../store/queries.js";
import { state } from "../store/store.js";
import { cardName, eventText, listOf, t } from "../store/words.js";
import { byFace } from "../ui/cards.js";

const KEPT_REMARKS = 5;
const WARNING_SECONDS = 10;
const NEW_HANDS = ["swapped", "rotated", "mixed"];
const MOVES = ["played", "drew", "passed", "colored", "challenged"];
/** Whatever appears as one of these is read out, unless it lies in a live region of its own. */
const SHOWN = ".notice, .trouble, .knock > b, .judged, .advice, .cover > h2";
const OWN_REGION = "[role=status]:not([aria-live=off])";

/** Sentences that wait for the next drawing. @type {{news: string[], turn: string[]}} */
let waiting = { news: [], turn: [] };
/** The passing texts of the last drawing. @type {string[]} */
let shown = [];
/** The keys of its warnings. @type {string[]} */
let warned = [];
let lastTip = "";

/** Each sentence is a block, so that a reader pauses after it. @param {string} region @param {string[]} sentences */
function sayIn(region, sentences) {
  const element = find(region);
  if (!element || !sentences.length) return;
  const remark = document.createElement("div");
  patch(
    remark,
    sentences.map((sentence) => h("p", null, `${sentence} `)),
  );
  element.append(remark);
  if (element.childElementCount > KEPT_REMARKS) element.firstElementChild?.remove();
}

/** @param {string[]} sentences */
export const announce = (sentences) => sayIn("#announcer", sentences);

/** Goes before whatever the reader has yet to say. @param {string[]} sentences */
export const interrupt = (sentences) => sayIn("#alarm", sentences);

/** What has been said stays in the page, where the next person could read it. */
export function forgetSpoken() {
  for (const region of ["#announcer", "#alarm"]) find(region)?.replaceChildren();
}

/** @param {string[]} cards */
export const cardList = (cards) => listOf([...cards].sort(byFace).map(cardName));

/** @param {Game} game */
export const handText = ({ hand }) => t("said.hand", { count: hand.length, cards: cardList(hand) });

/** @param {Game} game @param {string} [key] */
export const turnText = ({ top, color }, key = "turn.spoken") =>
  top && color ? t(key, { card: cardName(top), color: t(`color.${color}`) }) : t("turn.yours");

/** @param {Player} player @param {string} fact */
export const factText = ({ name }, fact) => t("said.fact", { name, fact });

/** @param {RoomEvent} event @param {Room} room */
function throwText({ name, text, to }, room) {
  const values = { name, target: playerOf(room, to)?.name, text: t(`reaction.${text}`) };
  return t(to === reader(state.view)?.id ? "at_you.react" : "event.react.thrown", values);
}

/** @param {RoomEvent} event @param {Room} room */
export const eventSentences = (event, room) => [
  event.to
    ? throwText(event, room)
    : eventText(
        event,
        seated(room).map(({ name }) => name),
        reader(state.view),
      ),
  event.cards ? t("said.shown", { cards: listOf(event.cards.map(cardName)) }) : "",
];

/** @param {Game} game @param {Game | null | undefined} before nothing, if all is news @param {RoomEvent[]} events */
function ownCards(game, before, events) {
  /** @param {RoomEvent} event */
  const changesMine = ({ type, seat, target }) =>
    type === "swapped" ? game.seat === seat || game.seat === target : type === "flipped" || NEW_HANDS.includes(type);
  if (!game.hand.length) return "";
  if (!before || before.seat !== game.seat || events.some(changesMine)) return handText(game);
  const gained = [...game.hand];
  for (const card of before.hand) if (gained.includes(card)) gained.splice(gained.indexOf(card), 1);
  return gained.length ? t("said.got", { cards: cardList(gained) }) : "";
}

/** What the seats show and no event has said. @param {View} view @param {Game} game @param {View | null} before */
function others({ room, you, events, cover }, game, before) {
  const areAllNews =
    events.some(({ type }) => NEW_HANDS.includes(type)) || (!before && !events.some(({ type }) => type === "dealt"));
  return seated(room).flatMap((player) => {
    const seat = Number(player.seat);
    const isCalled = events.some((event) => event.type === "uno" && event.seat === seat);
    const isAtLast = game.counts[seat] === 1 && before && before.game?.counts[seat] !== 1;
    const isCountNews = areAllNews || (isAtLast && !isCalled && !game.exposed.some((one) => one.seat === seat));
    const wasHere = before && playerOf(before.room, player.id)?.connected;
    const isPresenceNews = before && wasHere !== player.connected && !events.some((one) => one.player === player.id);
    if (player.id === you && !cover) return [];
    return [
      isCountNews ? factText(player, t("cards", { count: game.counts[seat] })) : "",
      !isPresenceNews ? "" : player.connected ? t("event.back", player) : factText(player, t("tag.away")),
    ];
  });
}

/** A bot's move follows at once, so only a person's turn is told.
 * @param {View} view @param {Game} game @param {View | null} before */
function turnSentences(view, game, before) {
  const player = seated(view.room)[game.turn ?? -1];
  const hasMoved = view.events.some(({ type }) => MOVES.includes(type));
  if (!isAwaited(view)) {
    const isNews = player && game.turn !== before?.game?.turn && !player.bot && !player.stand_in && !view.room.paused;
    return isNews ? [t("turn.theirs", player)] : [];
  }
  const goesOn = before && isAwaited(before) && before.you === view.you;
  if (goesOn && !hasMoved) return [];
  /** @type {Record<string, string | false>} */
  const tasks = {
    drawn: Boolean(legalMove(game, "pass")) && t("turn.drawn"),
    more: t("turn.more"),
    color: t("pick.color"),
  };
  const whose = isShared(view) && !goesOn ? t("turn.theirs", player) : "";
  return [whose, tasks[game.phase] || "", turnText(game, goesOn ? "turn.still" : "turn.spoken")];
}

/** Called before a view is drawn. @param {View} view @param {RoomEvent[]} heard
 * @param {View | null} before nothing after a deal or a gap in the connection, when all is news */
export function narrate(view, heard, before) {
  const { room, game } = view;
  // Browse mode would find the answers and alarms of the last round, as if they still held.
  if (heard.some(({ type }) => type === "dealt")) forgetSpoken();
  waiting.news.push(...heard.flatMap((event) => eventSentences(event, room)));
  if (!game || room.status !== "playing") return;
  waiting.news.push(...others(view, game, before), ownCards(game, before?.game, view.events));
  waiting.turn = turnSentences(view, game, before);
}

/** Each race and clock, by a key that lasts as long as it does.
 * @param {View} view @returns {{key: string, text: string, isUrgent: boolean}[]} */
function warnings(view) {
  const { room, game } = view;
  const dealing = room.next?.at;
  if (dealing) return [{ key: "dealing", text: t("next.countdown", { count: secondsTo(dealing) }), isUrgent: false }];
  if (!game || room.status !== "playing") return [];
  const found = exposures(game).map((exposure) => {
    const [player, isMine] = [seated(room)[exposure.seat], exposure.seat === game.seat];
    const isUrgent = isMine || Boolean(catchable(room, { ...game, exposed: [exposure] }));
    const text = isMine ? t("said.uno") : isUrgent ? t("said.catch", player) : factText(player, t("tag.exposed"));
    return { key: `exposed ${exposure.seat} ${exposure.until}`, text, isUrgent };
  });
  const left = isAwaited(view) && game.deadline ? secondsTo(game.deadline) : Infinity;
  if (left <= Math.min(WARNING_SECONDS, room.rules.turn_seconds / 2 || Infinity))
    found.push({ key: `clock ${game.deadline}`, text: t("said.clock", { count: left }), isUrgent: true });
  if (game.ends_at && secondsTo(game.ends_at) <= 60)
    found.push({ key: "minute", text: t("said.minute"), isUrgent: false });
  if (state.armed) found.push({ key: "armed", text: t("said.armed"), isUrgent: false });
  return found;
}

/** The passing texts that have just appeared. A tip that was covered for a moment is no news when it shows again. */
function newlyShown() {
  const elements = [...document.querySelectorAll(SHOWN)].filter((one) => !one.closest(OWN_REGION));
  const fresh = elements.filter((one) => !shown.includes(`${one.textContent}`) && one.textContent !== lastTip);
  shown = elements.map((one) => `${one.textContent}`);
  lastTip = find("[data-tip]")?.textContent ?? lastTip;
  return fresh.map((one) => `${one.textContent}`);
}

/** Called after each drawing. */
export function speak() {
  const due = state.view ? warnings(state.view) : [];
  /** @param {boolean} urgent */
  const fresh = (urgent) =>
    due.filter((one) => one.isUrgent === urgent && !warned.includes(one.key)).map(({ text }) => text);
  const { news, turn } = waiting;
  const unmarked = (/** @type {string} */ text) => text.replace(/\p{Cf}/gu, "");
  const passing = newlyShown().filter((text) => !news.map(unmarked).includes(unmarked(text)));
  interrupt(fresh(true));
  announce([...fresh(false), ...news, ...passing, ...turn].filter(Boolean));
  warned = due.map(({ key }) => key);
  waiting = { news: [], turn: [] };
}
