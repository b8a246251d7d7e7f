// The one gate for every tap: it reaches only a control that was on screen when the finger came down, and had
// been there, with the same meaning, long enough to be seen. Until then the control counts as disabled.

const SEEN_MS = 350;
const FOLLOWED_MS = 1500;
const CONTROLS = "button, a, summary, [type=checkbox], [type=radio], .scrim";

/** @type {WeakMap<Element, {means: string, off: boolean, since: number}>} */
const known = new WeakMap();
let finger = { x: 0, y: 0, at: -Infinity, on: /** @type {Element | null} */ (null) };
let pressedAt = -Infinity;
let hasDrawn = false;

/** @param {Element} control @param {number} at */
const wasFresh = (control, at) =>
  !control.hasAttribute("data-at-once") && at - (known.get(control)?.since ?? -Infinity) < SEEN_MS;

/** @param {Element} control */
function mark(control) {
  if (control.matches(".scrim")) return;
  if (known.get(control)?.off || wasFresh(control, performance.now())) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/** @param {Element} control */
function freshen(control) {
  const facts = known.get(control);
  if (!facts || !hasDrawn) return;
  facts.since = performance.now();
  setTimeout(() => mark(control), SEEN_MS + 2);
}

/** Called as each element is drawn. @param {Element} element @param {string} means @param {boolean} off */
export function watch(element, means, off) {
  const before = known.get(element);
  if (before ? before.means === means && before.off === off : !element.matches(CONTROLS)) return;
  known.set(element, { means, off, since: -Infinity });
  freshen(element);
  mark(element);
}

/** Called after each drawing: an old control that has moved under the finger is as new as any. */
export function lookUnderFinger() {
  hasDrawn = true;
  if (performance.now() - finger.at > FOLLOWED_MS) return;
  const under = document.elementFromPoint(finger.x, finger.y)?.closest(CONTROLS) ?? null;
  if (under && under !== finger.on) {
    freshen(under);
    mark(under);
  }
  finger.on = under;
}

/** For a drag, which ends in no click. @param {Element} control */
export const fingerMayUse = (control) => !wasFresh(control, finger.at);

/** @param {MouseEvent} event */
function judge(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  if (!control || (control.matches(".scrim") && control !== event.target)) return;
  const now = performance.now();
  // A key goes to the control that its user chose, so it is only held back as the echo of an earlier press.
  const isTyped = document.activeElement instanceof HTMLInputElement && control.matches("form button");
  const refused = event.detail
    ? wasFresh(control, finger.at)
    : !isTyped && now - pressedAt < SEEN_MS && wasFresh(control, now);
  if (!refused) pressedAt = now;
  else {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", judge, true);
addEventListener(
  "pointerdown",
  // A busy phone hears of a touch late, so it is timed by its own stamp.
  ({ clientX, clientY, target, timeStamp }) => {
    finger = { x: clientX, y: clientY, at: timeStamp, on: /** @type {Element} */ (target).closest(CONTROLS) };
  },
  true,
);
