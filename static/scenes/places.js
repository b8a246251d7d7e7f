// Where things are on the screen, and where there is room for more.

import { find, rem } from "../lib/dom.js";

/** @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box its centre and its size */

const IN_SIGHT = [
  ".discard, .facts > *, .penalty, .round-clock, .seat .ring, .seat .name, .count, .exposed",
  ".status, .passing > * > *, .tray, .hand, .actions, .picker, .last-move, .side",
].join();
const DIRECTIONS = 20;

/** What passing things have taken. @type {Set<Box>} */
export const taken = new Set();

/** @param {Element} element @returns {Box} */
export function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

/** At the table, if they have a face there. @param {string} id */
export const faceOf = (id) =>
  find(`.seat [data-actor="${id}"], .dock [data-actor="${id}"]`) ?? find(`main [data-actor="${id}"]`);

/** A face may be in the middle of a jump, so this is the room that it has at rest. @param {HTMLElement} face */
export function restingBox(face) {
  const { offsetParent, offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height } = face;
  if (!offsetParent?.matches(".ring, .me")) return { ...boxOf(face), width, height };
  const { x, y } = offsetParent.getBoundingClientRect();
  return { x: x + offsetLeft + width / 2, y: y + offsetTop + height / 2, width, height };
}

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {Point} from @param {Point} to @param {number} length @returns {Point} */
export function towards(from, to, length) {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export const middle = () => boxOf(find(".piles") ?? document.body);

/** From the edge of one face to that of another. It bends around the piles if there is room, and else into the table.
 * @param {Box} from @param {Box} to @returns {Point[]} its start, its control point and its end */
export function curve(from, to) {
  const [length, piles] = [distance(from, to) || 1, middle()];
  const bend = Math.max(Math.min(length * 0.6, from.width * 3.6), length * 0.3, from.width * 3.2 - length * 0.5);
  const [inner, outer] = [1, -1]
    .map((side) => ({
      x: (from.x + to.x) / 2 + (side * bend * (to.y - from.y)) / length,
      y: (from.y + to.y) / 2 - (side * bend * (to.x - from.x)) / length,
    }))
    .sort((a, b) => distance(a, piles) - distance(b, piles));
  const apex = along([from, outer, to], 0.5);
  const crossesSeat = [...document.querySelectorAll(".seat")].some(
    (seat) => distance(boxOf(seat), apex) < from.width * 2.5,
  );
  const goesRound = length > from.width * 5 && !crossesSeat && outer.x > 0 && outer.x < innerWidth && outer.y > 0;
  const control = goesRound ? outer : inner;
  return [towards(from, control, from.width * 0.85), control, towards(to, control, to.width * 0.95)];
}

/** @param {Point[]} curve @param {number} share of the way @returns {Point} */
export function along([start, control, end], share) {
  /** @param {"x" | "y"} axis */
  const at = (axis) =>
    (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * control[axis] + share ** 2 * end[axis];
  return { x: at("x"), y: at("y") };
}

/** The nearest place that is on the screen and hides nothing that must be seen, if there is one within reach.
 * @param {Point} near @param {number} width @param {number} height @param {number} reach from its edge
 * @param {string} [avoid] more that it must not hide */
export function freePlace(near, width, height, reach, avoid = ".bar") {
  const obstacles = [...taken, ...[...document.querySelectorAll(`${IN_SIGHT}, ${avoid}`)].map(boxOf)];
  const [piles, step] = [middle(), rem() / 2];
  const inward = Math.atan2(piles.y - near.y, piles.x - near.x);
  for (let far = 0; far <= reach + Math.max(width, height) / 2; far += step)
    for (let turn = 0; turn < DIRECTIONS; turn++) {
      const angle = inward + ((turn % 2 ? -1 : 1) * Math.ceil(turn / 2) * 2 * Math.PI) / DIRECTIONS;
      const x = Math.max(width / 2, Math.min(innerWidth - width / 2, near.x + far * Math.cos(angle)));
      const y = Math.max(height / 2, Math.min(innerHeight - height / 2, near.y + far * Math.sin(angle)));
      /** @param {Box} other */
      const hides = (other) =>
        Math.abs(x - other.x) * 2 < width + other.width && Math.abs(y - other.y) * 2 < height + other.height;
      if (!obstacles.some(hides)) return { x, y, width, height };
    }
  return null;
}
