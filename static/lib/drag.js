// Lets an element follow a finger or a mouse. Every press ends as a tap or as a drag, and never as both.

import { fingerMayUse } from "./tap-gate.js";

const FOLLOWS_FROM = 10;
// A hurried click slides further than a tap does.
const [MOUSE_SLIP, FINGER_SLIP] = [30, 15];
const LONG_PRESS_MS = 400;
const [EDGE, EDGE_STEP, FRAME_MS] = [36, 5, 16];
const ENDS = /** @type {const} */ (["pointerup", "pointercancel"]);

/**
 * @typedef {object} Drop
 * @property {number} x how far it went, over a parent that may have scrolled
 * @property {number} y
 * @property {number} speed downward, in px/ms
 * @property {{x: number, y: number}[]} path where the pointer has been; it let go at the last
 */

/** @param {HTMLElement} element */
const isLifted = ({ dataset }) => dataset.dragged === "lifted";

/** A handler for `touchmove`. A browser heeds only one that was there before the touch. @param {TouchEvent} event */
export function keepFromScrolling(event) {
  if (event.cancelable && isLifted(/** @type {HTMLElement} */ (event.currentTarget))) event.preventDefault();
}

/**
 * A handler for `pointerdown`. While dragged, the element has `data-dragged`, the corner that it started from in
 * --from-x and --from-y, and its way in --dx and --dy. Where its `touch-action` leaves a swipe to the browser, a long
 * press lifts it, and it needs `keepFromScrolling`.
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
  const parent = /** @type {HTMLElement} */ (element.parentElement);
  const scrolledFrom = parent.scrollLeft;
  const isSwipeTaken = !byMouse && getComputedStyle(element).touchAction !== "none";
  let timer = isSwipeTaken ? setTimeout(lift, LONG_PRESS_MS) : 0;

  /** @param {number} x @param {number} y */
  function place(x, y) {
    for (const [name, length] of Object.entries({ "--dx": x, "--dy": y, "--from-x": from.x, "--from-y": from.y }))
      element.style.setProperty(name, `${length}px`);
  }

  function lift() {
    if (farthest > FOLLOWS_FROM) return;
    element.dataset.dragged = "lifted";
    place(0, 0);
    scrollAtEdge();
  }

  /** So that a place out of view can be reached. */
  function scrollAtEdge() {
    const [{ left, right }, { x }] = [parent.getBoundingClientRect(), path[path.length - 1]];
    if (farthest > FINGER_SLIP) parent.scrollLeft += EDGE_STEP * (Number(x > right - EDGE) - Number(x < left + EDGE));
    timer = setTimeout(scrollAtEdge, FRAME_MS);
  }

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
    if (farthest > FOLLOWS_FROM) element.dataset.dragged ??= "";
    place(x, y);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    clearTimeout(timer);
    removeEventListener("pointermove", follow);
    for (const name of ENDS) removeEventListener(name, end);
    if (event.type === "pointerup") letGo(event);
    delete element.dataset.dragged;
  }

  /** @param {PointerEvent} event */
  function letGo(event) {
    const way = { ...reach(event), path, speed: event.timeStamp - last.at < 80 ? last.speed : 0 };
    way.x += parent.scrollLeft - scrolledFrom;
    // The click of a touch comes too late to be swallowed.
    if (isLifted(element))
      element.addEventListener("touchend", (touch) => touch.cancelable && touch.preventDefault(), { once: true });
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
