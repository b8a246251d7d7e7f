// What has just happened, in words.

import { h } from "../lib/dom.js";
import { reader, seated } from "../store/queries.js";
import { state } from "../store/store.js";
import { addressed, cardName, eventText, faceOf, t } from "../store/words.js";
import { picture } from "../ui/cards.js";
import { briefName } from "../ui/names.js";

const [NEWS_LETTERS, ON_A_NARROW_PHONE] = [64, 50]; // what two lines hold
const LASTING_MS = 6000;
const LASTING = ["challenged", "blocked", "swapped", "rotated", "mixed"];
const [CARDS_ALONE, CARDS_BESIDE_TEXT] = [10, 4];

/** @param {Room} room */
export const namesIn = (room) => seated(room).map((player) => briefName(room, player.name));

/** The newest play, and how many cards of its number its player put down in that turn. */
export function newestPlay() {
  const events = state.log.map(({ event }) => event).filter(({ type }) => !["uno", "reshuffled"].includes(type));
  const end = events.map(({ type }) => type).lastIndexOf("played");
  const play = events[end];
  /** @param {RoomEvent | undefined} event */
  const numberOf = (event) =>
    event?.type === "played" && event.seat === play.seat ? Number(faceOf(`${event.card}`).rank) : NaN;
  let count = 1;
  while (numberOf(events[end - count]) === numberOf(play)) count++;
  return { play, count };
}

/** The newest change in whole sentences, as many as there is room for. @param {Room} room */
export function news(room) {
  if (room.paused) return ""; // the headline says so
  const newest = state.log[state.log.length - 1];
  const [names, you, { play, count }] = [namesIn(room), reader(state.view), newestPlay()];
  /** @param {RoomEvent} event */
  const sentence = (event) =>
    event === play && count > 1
      ? t(addressed("event.played.run", play, you), {
          name: names[Number(play.seat)],
          count,
          card: cardName(`${play.card}`),
        })
      : eventText({ ...event, name: event.name && briefName(room, event.name) }, names, you);
  const [before, last = ""] = [null, ...state.log.filter(({ version }) => version === newest.version)]
    .slice(-2)
    .map((entry) => (entry ? sentence(entry.event) : ""));
  return before.length + last.length <= (innerWidth < 360 ? ON_A_NARROW_PHONE : NEWS_LETTERS)
    ? `${before} ${last}`.trim()
    : last;
}

/** What takes longer to read than the next move leaves, such as a verdict, a new hand or a roulette's cards.
 * @param {Room} room @param {Game} game */
export function lastingNews(room, game) {
  const { at = 0, event } = state.log.filter(({ event }) => event.cards || LASTING.includes(event.type)).pop() ?? {};
  if (!event || Date.now() - at > LASTING_MS) return null;
  const text = eventText(event, namesIn(room), reader(state.view));
  const isTold = news(room).includes(text);
  const cards = event.cards?.slice(-(isTold ? CARDS_ALONE : CARDS_BESIDE_TEXT)).map((name) => picture(name, game.side));
  if (!cards && isTold) return null;
  return { at, node: h("p.lasting", { "data-passes": true }, !isTold && h("b", null, text), cards) };
}
