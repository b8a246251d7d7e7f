// What a screen reader says: all that the table shows, once and in order, but with an alarm and my turn first.
// Both of its live regions are in the page from the start.

import { find, patch } from "../lib/dom.js";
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
import { recall } from "../store/storage.js";
import { state } from "../store/store.js";
import { cardName, eventText, listOf, t } from "../store/words.js";
import { byFace } from "../ui/cards.js";
import { sound } from "../ui/sound.js";

const KEPT_REMARKS = 5;
const WARNING_SECONDS = 10;
const NEW_HANDS = ["swapped", "rotated", "mixed"];
const MOVES = ["played", "drew", "passed", "colored", "challenged"];
/** Whatever appears as one of these is read out, unless it lies in a live region of its own. */
const SHOWN = ".notice, .trouble, .knock > b, .judged, .advice, .cover > h2";
const OWN_REGION = "[role=status]:not([aria-live=off])";

/** Sentences that wait for the next drawing. `turn` goes before the news, and `last` holds only until the next move.
 * @type {{turn?: string[], news: string[], last?: string}} */
let waiting = { news: [] };
/** The passing texts of the last drawing. @type {string[]} */
let shown = [];
/** The keys of its warnings. @type {string[]} */
let warned = [];
let lastTip = "";

/** Whoever had the focus jump to races chose that for a screen reader. */
export const isListening = () => Boolean(recall().listens) || recall().jumpsToRaces;

/** What times the remarks for someone who is known to listen. */
export const pacer = () => (isListening() ? state.parts.listener : undefined);

/** A remark is one paragraph: Orca reads several in the wrong order, or drops some.
 * @param {string} region @param {(string | undefined)[]} sentences */
function sayIn(region, sentences) {
  const element = find(region);
  // A headline has no full stop, and would run into the next sentence.
  const text = sentences.reduce(
    (said, next) =>
      said && next ? `${said}${/\p{STerm}[\p{P}\p{Cf}]*$/u.test(said) ? "" : "."} ${next}` : said || next,
    "",
  );
  if (!element || !text) return;
  const remark = document.createElement("p");
  // Without the hard space, Orca takes a remark for a repeat of the notice that it reads out, and drops it.
  patch(remark, [`${text}\u00a0`]);
  element.append(remark);
  if (element.childElementCount > KEPT_REMARKS) element.firstElementChild?.remove();
  pacer()?.count(text);
}

/** @param {(string | undefined)[]} sentences */
export const announce = (sentences) => sayIn("#announcer", sentences);

/** Some readers break off for it. Orca does so only for a key. @param {(string | undefined)[]} sentences */
export const interrupt = (sentences) => sayIn("#alarm", sentences);

/** What has been said stays in the page, where the next person could read it. */
export function forgetSpoken() {
  pacer()?.dropQueue();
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
 * @param {View} view @param {Game} game @param {View | null} before @returns {{turn?: string[], last?: string}} */
function turnSentences(view, game, before) {
  const { room, events } = view;
  const player = seated(room)[game.turn ?? -1];
  if (!isAwaited(view)) {
    const isNews = player && game.turn !== before?.game?.turn && !player.bot && !player.stand_in && !room.paused;
    return isNews ? { last: t("turn.theirs", player) } : {};
  }
  /** @type {Record<string, string | undefined>} */
  const tasks = { drawn: legalMove(game, "pass") && t("turn.drawn"), more: t("turn.more"), color: t("pick.color") };
  const task = tasks[game.phase];
  if (before && isAwaited(before) && before.you === view.you)
    return events.some(({ type }) => MOVES.includes(type)) ? { last: task ?? t("turn.still") } : {};
  const isTopTold = !game.top || events.some(({ card }) => card === game.top);
  const top = isTopTold
    ? ""
    : game.top?.startsWith("wild")
      ? turnText(game, "said.top")
      : t("said.pile", { card: cardName(`${game.top}`) });
  return { turn: [isShared(view) ? t("turn.theirs", player) : "", t("turn.yours")], last: task ?? top };
}

/** Called before a view is drawn. @param {View} view @param {RoomEvent[]} heard
 * @param {View | null} before nothing after a deal or a gap in the connection, when all is news */
export function narrate(view, heard, before) {
  const { room, game } = view;
  // Browse mode would find the answers and alarms of the last round, as if they still held.
  if (heard.some(({ type }) => type === "dealt")) forgetSpoken();
  if (!before && room.status === "playing" && game?.hand.length && recall().listens === undefined && !isListening())
    waiting.news.push(t("said.offer"));
  waiting.news.push(...heard.flatMap((event) => eventSentences(event, room)));
  if (!game || room.status !== "playing") return;
  waiting.news.push(...others(view, game, before), ownCards(game, before?.game, view.events));
  waiting = { news: waiting.news, ...turnSentences(view, game, before) };
}

/** Each race and clock, by a key that lasts as long as it does.
 * @param {View} view @returns {{key: string, text: string, isUrgent: boolean, tone?: string}[]} */
function warnings(view) {
  const { room, game } = view;
  const dealing = room.next?.at;
  if (dealing) return [{ key: "dealing", text: t("next.countdown", { count: secondsTo(dealing) }), isUrgent: false }];
  if (!game || room.status !== "playing") return [];
  /** @type {ReturnType<typeof warnings>} */
  const found = exposures(game).map((exposure) => {
    const [player, isMine] = [seated(room)[exposure.seat], exposure.seat === game.seat];
    const isUrgent = isMine || Boolean(catchable(room, { ...game, exposed: [exposure] }));
    const text = isMine ? t("said.uno") : isUrgent ? t("said.catch", player) : factText(player, t("tag.exposed"));
    return {
      key: `exposed ${exposure.seat} ${exposure.until}`,
      text,
      isUrgent,
      tone: isMine ? "exposed" : "catchable",
    };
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

/** As one remark, since Orca drops what is polite for an alarm, or says it first.
 * @param {string[]} alarms @param {string[]} turn @param {string[]} news @param {string} last */
export const tell = (alarms, turn, news, last) =>
  (alarms.length ? interrupt : announce)([...alarms, ...turn, ...news, last]);

/** Called after each drawing. */
export function speak() {
  const due = state.view ? warnings(state.view) : [];
  const fresh = due.filter(({ key }) => !warned.includes(key));
  /** @param {boolean} urgent */
  const texts = (urgent) => fresh.flatMap(({ isUrgent, text }) => (isUrgent === urgent ? text : []));
  const { turn = [], news, last = "" } = waiting;
  const unmarked = (/** @type {string} */ text) => text.replace(/\p{Cf}/gu, "");
  const passing = newlyShown().filter((text) => !news.map(unmarked).includes(unmarked(text)));
  // Words may have to wait for the reader. A sound never does.
  for (const { isUrgent, tone } of fresh) if (isUrgent && tone) sound(tone);
  (pacer()?.pace ?? tell)(texts(true), turn, [...texts(false), ...news, ...passing].filter(Boolean), last);
  warned = due.map(({ key }) => key);
  waiting = { news: [] };
}
