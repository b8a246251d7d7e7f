// Lets an element follow a finger or a mouse. Every press ends as a tap or as a drag, and never as both.

import { fingerMayUse } from "./tap-gate.js";

const FOLLOWS_FROM = 10;
// A hurried click slides further than a tap does.
const [MOUSE_SLIP, FINGER_SLIP] = [30, 15];
const ENDS = /** @type {const} */ (["pointerup", "pointercancel"]);

/**
 * @typedef {object} Drop
 * @property {number} x how far it went
 * @property {number} y
 * @property {number} speed downward, in px/ms
 * @property {{x: number, y: number}[]} path where the pointer has been; it let go at the last
 */

/**
 * A handler for `pointerdown`. While dragged, the element has `data-dragged`, the corner that it started from in
 * --from-x and --from-y, and its way in --dx and --dy.
 * @param {(way: Drop, element: HTMLElement) => void} drop
 */
export const draggable = (drop) => (/** @type {PointerEvent} */ down) => {
  const element = /** @type {HTMLElement} */ (down.currentTarget);
  if (down.button || !down.isPrimary) return;
  const [start, from] = [{ x: down.clientX, y: down.clientY }, element.getBoundingClientRect()];
  const byMouse = down.pointerType === "mouse";
  const path = [start];
  let last = { y: start.y, at: down.timeStamp, speed: 0 };
  let farthest = 0;

  /** @param {PointerEvent} event */
  function reach({ clientX, clientY }) {
    const [x, y] = [clientX - start.x, clientY - start.y];
    path.push({ x: clientX, y: clientY });
    farthest = Math.max(farthest, Math.hypot(x, y));
    return { x, y };
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const [{ clientY, timeStamp }, { x, y }] = [event, reach(event)];
    last = { y: clientY, at: timeStamp, speed: (clientY - last.y) / Math.max(1, timeStamp - last.at) };
    if (farthest > FOLLOWS_FROM) element.dataset.dragged = "";
    for (const [name, length] of Object.entries({ "--dx": x, "--dy": y, "--from-x": from.x, "--from-y": from.y }))
      element.style.setProperty(name, `${length}px`);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    removeEventListener("pointermove", follow);
    for (const name of ENDS) removeEventListener(name, end);
    if (event.type === "pointerup") letGo(event);
    delete element.dataset.dragged;
  }

  /** @param {PointerEvent} event */
  function letGo(event) {
    const way = { ...reach(event), path, speed: event.timeStamp - last.at < 80 ? last.speed : 0 };
    if (farthest > (byMouse ? MOUSE_SLIP : FINGER_SLIP)) {
      swallowClick();
      if (fingerMayUse(element)) drop(way, element);
    } else if (byMouse && farthest) {
      // The browser's own click is lost if the mouse has slid onto a neighbour.
      element.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: start.x, clientY: start.y }));
      swallowClick();
    }
  }

  addEventListener("pointermove", follow);
  for (const name of ENDS) addEventListener(name, end);
};

/** A mouse clicks what it has dragged. */
function swallowClick() {
  const swallow = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
