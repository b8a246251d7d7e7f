// Cards in the air: to the pile, to a hand, and from hand to hand.

import { find, h } from "../lib/dom.js";
import { state } from "../store/store.js";
import { card } from "../ui/cards.js";
import { along, boxOf, distance, middle, towards } from "./places.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

export const FLIGHT_MS = 220;
const [MOST_CARDS, GAP_MS, ALL_GAPS_MS] = [10, 110, 360];

/** A hand, or a seat. @param {number | null | undefined} seat */
export const cardsOf = (seat) => find(`[data-seat="${seat}"]`);

/** @param {string | null} name */
const flying = (name) =>
  h(".flying", { style: { "--w": `${find(".discard")?.clientWidth}px` } }, card(name, state.view?.game?.side));

/** @param {Timeline} timeline @param {string} name @param {Element | null} from */
export function lay(timeline, name, from) {
  const pile = find(".discard");
  timeline.sound(0, "lay");
  if (!from || !pile) return;
  timeline.prop(flying(name), [
    { ...boxOf(from), ms: 0, scale: 0.6, turn: -25 },
    { ...boxOf(pile), ms: FLIGHT_MS },
  ]);
  timeline.move(find(".discard .top"), { opacity: [0, 0] }, 0, FLIGHT_MS - 20);
}

/** One by one. My own are in my hand already, and pale until each has landed.
 * @param {Timeline} timeline @param {RoomEvent} drew @param {number} start */
export function give(timeline, { seat, count = 0, cards, why }, start) {
  const [stock, hand] = [find(".stock"), cardsOf(seat)];
  if (!stock || !hand) return;
  const mine = [...hand.querySelectorAll("[data-new]")];
  const names = (cards ?? Array(count).fill(null)).slice(-MOST_CARDS);
  const [from, gap] = [boxOf(stock), Math.min(GAP_MS, ALL_GAPS_MS / names.length)];
  const ends = names.map((_, index) => boxOf(mine[index] ?? hand.querySelector(".backs") ?? hand));
  names.forEach((name, index) => {
    const [leaves, lands] = [start + index * gap, start + index * gap + FLIGHT_MS];
    timeline.prop(flying(name), [
      { ...from, ms: leaves, scale: 0.5 },
      { ...ends[index], ms: lands, scale: mine[index] ? 0.45 : 0.2, turn: 12 },
    ]);
    if (why && why !== "turn") timeline.move(mine[index]?.firstElementChild, { opacity: [0.35, 0.35] }, 0, lands);
    if (why && index < 4) timeline.sound(leaves, "slide");
  });
}

/** A few cards for a whole hand. @param {Timeline} timeline @param {Element | null} from @param {Element | null} to
 * @param {number} start */
export function pass(timeline, from, to, start, count = 3) {
  if (!from || !to) return;
  const [one, other] = [from, to].map((hand) => boxOf(hand.querySelector(".backs") ?? hand));
  const way = [one, towards(one, middle(), distance(one, other) * 0.7), other];
  for (let index = 0; index < count; index++)
    timeline.prop(
      flying(null),
      [0, 0.5, 1].map((share) => ({
        ...along(way, share),
        ms: start + index * 70 + share * 2.5 * FLIGHT_MS,
        scale: share === 0.5 ? 0.35 : 0.22,
        turn: index * 15 - 15,
      })),
    );
}
