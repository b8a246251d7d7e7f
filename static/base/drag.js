// Lets an element follow a finger or a mouse.

import { fingerMayUse } from "./gate.js";

const SLOP = 10;

/**
 * A handler for `pointerdown`. While dragged, the element has `data-dragged`, and its way in --dx and --dy.
 * @param {(way: {x: number, y: number, speed: number}, element: HTMLElement) => void} drop `speed` is downward, in px/ms
 */
export const draggable = (drop) => (/** @type {PointerEvent} */ down) => {
  const element = /** @type {HTMLElement} */ (down.currentTarget);
  if (down.button || !down.isPrimary) return;
  let last = { y: down.clientY, at: down.timeStamp, speed: 0 };

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY, timeStamp }) {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    last = { y: clientY, at: timeStamp, speed: (clientY - last.y) / Math.max(1, timeStamp - last.at) };
    if (Math.hypot(x, y) > SLOP) element.dataset.dragged = "";
    element.style.setProperty("--dx", `${x}px`);
    element.style.setProperty("--dy", `${y}px`);
  }

  /** @param {PointerEvent} event */
  function end({ type, clientX, clientY, timeStamp }) {
    removeEventListener("pointermove", follow);
    for (const name of ENDS) removeEventListener(name, end);
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (type === "pointerup" && Math.hypot(x, y) > SLOP) {
      swallowClick();
      if (fingerMayUse(element)) drop({ x, y, speed: timeStamp - last.at < 80 ? last.speed : 0 }, element);
    }
    delete element.dataset.dragged;
  }

  addEventListener("pointermove", follow);
  for (const name of ENDS) addEventListener(name, end);
};

const ENDS = /** @type {const} */ (["pointerup", "pointercancel"]);

/** A mouse clicks what it has dragged. */
function swallowClick() {
  const swallow = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
