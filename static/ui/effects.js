// Things that fly or pop up over the page. They never take a tap, and move only by transform and opacity.

import { find, h, patch } from "../lib/dom.js";
import { state } from "../store/store.js";
import { COLORS, card } from "./cards.js";
import { shape } from "./icons.js";

const FLIGHT_MS = 300;
const IN_SIGHT = ".centre, .penalty, .count, .seat[data-on-turn] .name, .status, .last-move, .passing, .actions";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{x: number, y: number, width: number, height: number}} Box its centre and its size */
/** @type {Set<Box>} */
const taken = new Set();

/** @param {Element} element @returns {Box} */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

/** @param {{x: number, y: number}} point */
const at = ({ x, y }, scale = 1, degrees = 0) => `translate(${x}px, ${y}px) scale(${scale}) rotate(${degrees}deg)`;

/** @param {VNode} node */
function add(node) {
  const holder = document.createElement("div");
  patch(holder, [node]);
  find("#effects")?.append(holder);
  return holder;
}

/** @param {Element} holder @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
const once = (holder, frames, timing) =>
  holder
    .animate(frames, { easing: "ease-out", fill: "both", ...timing })
    .finished.catch(() => {})
    .then(() => holder.remove());

/** @param {(string | null)[]} names one after another @param {Element | null} from @param {Element | null} to */
export function fly(names, from, to) {
  const pile = find(".discard");
  if (!from || !to || !pile || calm.matches) return;
  const [start, end, width, lands] = [boxOf(from), boxOf(to), pile.clientWidth, to === pile];
  const frames = lands
    ? { transform: [at(start, 0.7, -20), at(end)] }
    : { transform: [at(start, 0.8), at(end, 0.4)], opacity: [1, 1, 0] };
  for (const [index, name] of names.entries()) {
    const node = h(".flying", { style: { "--w": `${width}px` } }, card(name, state.view?.game?.side));
    once(add(node), frames, { duration: FLIGHT_MS, delay: index * 70 });
  }
  if (lands) find(".discard .top")?.animate({ opacity: [0, 0] }, FLIGHT_MS - 20);
}

/** The place nearest to `wanted` that is on the screen, and hides nothing that must be seen. @param {Box} wanted */
function freePlace(wanted) {
  const { width, height } = wanted;
  const obstacles = [...taken, ...[...document.querySelectorAll(IN_SIGHT)].map(boxOf)];
  const step = Math.max(innerWidth, innerHeight) / 100;
  let [best, least] = [wanted, Infinity];
  for (let y = height / 2; y <= innerHeight - height / 2; y += step)
    for (let x = width / 2; x <= innerWidth - width / 2; x += step) {
      const distance = Math.hypot(x - wanted.x, y - wanted.y);
      /** @param {Box} other */
      const hides = (other) =>
        Math.abs(x - other.x) * 2 < width + other.width && Math.abs(y - other.y) * 2 < height + other.height;
      if (distance < least && !obstacles.some(hides)) [best, least] = [{ x, y, width, height }, distance];
    }
  return least < Infinity ? best : null;
}

/** @param {VNode} node @param {Element | null} over */
export function pop(node, over, duration = 1200) {
  if (!over) return;
  const holder = add(node);
  const { width, height } = boxOf(holder.children[0]);
  const place = freePlace({ ...boxOf(over), width: width + 4, height: height + 4 });
  if (!place) return holder.remove(); // the news says it too
  const transform = (calm.matches ? [1, 1, 1, 1] : [0.3, 1, 1, 1]).map((scale) => at(place, scale));
  const offset = [0, 120 / duration, 1 - 200 / duration, 1];
  taken.add(place);
  once(holder, { transform, opacity: [0, 1, 1, 0], offset }, { duration, easing: "linear" }).then(() =>
    taken.delete(place),
  );
}

/** @param {string | Element | null} what @param {string[]} transform @param {number} duration */
export function stir(what, transform, duration) {
  if (calm.matches || !what) return;
  const elements = typeof what === "string" ? document.querySelectorAll(what) : [what];
  for (const element of elements) element.animate({ transform }, { duration, easing: "ease-out" });
}

/** @param {string | Element | null} what */
export const shake = (what, reach = 6) =>
  stir(
    what,
    [0, -1, 0.8, -0.5, 0.3, 0].map((part) => `translateX(${part * reach}px)`),
    320,
  );

/** Bursts from the pile or, for a game's winner, rains. @param {Side} side @param {boolean} rains */
export function confetti(side, rains) {
  const origin = find(".discard") ?? find("h1");
  if (!origin || calm.matches) return;
  const middle = boxOf(origin);
  for (let piece = 0; piece < (rains ? 48 : 28); piece++) {
    const color = COLORS[side][piece % 4];
    const x = Math.random() * innerWidth;
    const from = rains ? { x, y: -30 } : middle;
    const to = { x: x + Math.random() * 80 - 40, y: rains ? innerHeight : Math.random() * innerHeight };
    const frames = { transform: [at(from), at(to, 1, piece * 25)], opacity: [1, 1, 0] };
    const timing = rains ? { duration: 2200, delay: piece * 35, easing: "ease-in" } : { duration: 1400 };
    once(add(h(".confetti", { "data-color": color }, shape(color))), frames, timing);
  }
}
