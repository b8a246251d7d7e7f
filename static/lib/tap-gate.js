// The one gate for every tap: it reaches only a control that was on screen when the finger came down, and had
// been there, with the same meaning, long enough to be seen. Until then it is marked `data-fresh`.
// It is not marked as disabled, or a screen reader would call a usable card "grayed".
// What a tap brings to its own spot waits longer, for the second half of a slow double tap.
import { DURATIONS } from "./time.js";

const { seen: SEEN_MS, echo: ECHO_MS } = DURATIONS;
const FOLLOWED_MS = 1500;
const DRIFT = 12; // how far from the first tap a second one lands
const CONTROLS = "button, a, summary, [type=checkbox], [type=radio], .scrim";

/** @typedef {{means: string, off: boolean, seenAt: number, echoEnds: number}} Facts replaced when the meaning changes */
/** @type {WeakMap<Element, Facts>} */
const known = new WeakMap();
let finger = { x: 0, y: 0, at: -Infinity, on: /** @type {Element | null} */ (null) };
/** The newest press that got through, and its control's shortcut. A key has no spot.
 * @type {{on: Element, key: string | null, facts?: Facts, at: number, spot: {x: number, y: number} | null} | null} */
let pressed = null;
/** @type {Element | null} while its click is handled */
let pressing = null;
let hasDrawn = false;

/** @param {number} x @param {number} y */
const controlAt = (x, y) => document.elementFromPoint(x, y)?.closest(CONTROLS) ?? null;

/** @param {Element} control @param {number} at */
function wasFresh(control, at) {
  const facts = known.get(control);
  return Boolean(facts && !control.hasAttribute("data-at-once") && at < Math.max(facts.seenAt, facts.echoEnds));
}

/** @param {Element} control */
const mark = (control) => control.toggleAttribute("data-fresh", wasFresh(control, performance.now()));

/** @param {Element | null} control @param {"seenAt" | "echoEnds"} wait @param {number} until */
function hold(control, wait, until) {
  const facts = control && known.get(control);
  if (!facts || !hasDrawn || until <= Math.max(facts[wait], performance.now())) return;
  facts[wait] = until;
  mark(control);
  setTimeout(() => mark(control), until - performance.now() + 2);
}

/** Called as each element is drawn. @param {Element} element @param {string} means @param {boolean} off */
export function watch(element, means, off) {
  const before = known.get(element);
  if (before ? before.means === means && before.off === off : !element.matches(CONTROLS)) return;
  known.set(element, { means, off, seenAt: -Infinity, echoEnds: -Infinity });
  hold(element, "seenAt", performance.now() + SEEN_MS);
  mark(element);
  if (off) element.setAttribute("aria-disabled", "true");
  else element.removeAttribute("aria-disabled");
}

/** Holds back what a repeat of the newest press would hit, if that is no longer what it hit. @param {number} now */
function awaitEcho(now) {
  if (!pressed || now >= pressed.at + ECHO_MS) return;
  const { on, facts, at, spot } = pressed;
  if (known.get(on) === facts && (!spot || controlAt(spot.x, spot.y) === on)) return;
  const drifts = [-DRIFT, 0, DRIFT];
  const near = spot ? drifts.flatMap((x) => drifts.map((y) => controlAt(spot.x + x, spot.y + y))) : [on];
  for (const control of near) if (control !== on || known.get(on) !== facts) hold(control, "echoEnds", at + ECHO_MS);
}

/** Called after each drawing: an old control that has moved under the finger is as new as any. */
export function lookUnderFinger() {
  const now = performance.now();
  hasDrawn = true;
  awaitEcho(now);
  if (now - finger.at > FOLLOWED_MS) return;
  const under = controlAt(finger.x, finger.y);
  if (under !== finger.on) hold(under, "seenAt", now + SEEN_MS);
  finger.on = under;
}

/** For a drag, which ends in no click. @param {Element} control */
export const fingerMayUse = (control) => !wasFresh(control, finger.at);

/** Marks the control that is being pressed, if any, until the function that it returns is called. */
export function showBusy() {
  const control = pressing;
  control?.setAttribute("data-busy", "");
  return () => control?.removeAttribute("data-busy");
}

/** A key goes to the control that its user chose, so it is only held back as the echo of an earlier press.
 * @param {Element} control @param {number} now */
function isEchoOfKey(control, now) {
  const isTyped = document.activeElement instanceof HTMLInputElement && control.matches("form button");
  if (isTyped || !pressed) return false;
  const hasTakenKey = pressed.key && control !== pressed.on && control.getAttribute("data-key") === pressed.key;
  if (hasTakenKey) return now - pressed.at < ECHO_MS;
  return now - pressed.at < (control === pressed.on ? ECHO_MS : SEEN_MS) && wasFresh(control, now);
}

/** @param {MouseEvent} event */
function judge(event) {
  const { detail: byFinger, clientX: x, clientY: y, timeStamp: at } = event;
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  if (!control || (control.matches(".scrim") && control !== event.target)) return;
  if (byFinger ? wasFresh(control, finger.at) : isEchoOfKey(control, at)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  pressed = {
    on: control,
    key: control.getAttribute("data-key"),
    facts: known.get(control),
    at,
    spot: byFinger ? { x, y } : null,
  };
  pressing = control;
  setTimeout(() => {
    pressing = null;
  });
}

addEventListener("click", judge, true);
addEventListener("transitionend", () => awaitEcho(performance.now())); // cards slide into a gap
addEventListener(
  "pointerdown",
  // A busy phone hears of a touch late, so it is timed by its own stamp.
  ({ clientX, clientY, target, timeStamp }) => {
    awaitEcho(timeStamp);
    finger = { x: clientX, y: clientY, at: timeStamp, on: /** @type {Element} */ (target).closest(CONTROLS) };
  },
  true,
);
