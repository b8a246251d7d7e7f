// Keeps the focus somewhere useful while the page changes under it.

import { find } from "../lib/dom.js";
import { DURATIONS } from "../lib/time.js";
import { recall } from "../store/storage.js";
import { state } from "../store/store.js";
import { reflows } from "../table/reflow.js";
import { dialogOnPage } from "./keyboard.js";

/** @type {Element | null} */
let opener = null;
/** @type {Element | null} */
let shownHand = null;
/** The race that the focus has jumped to, and where it came from. @type {{to: Element, from: Element | null} | null} */
let jump = null;

/** @param {Element | null | undefined} element */
const usable = (element) =>
  element instanceof HTMLElement && element !== document.body && element.isConnected && !element.closest("[inert]")
    ? element
    : null;

/** The coach's move, if one is marked. @param {ParentNode | null} part */
const firstChoiceIn = (part) =>
  usable(part?.querySelector("button[data-hinted]")) ?? usable(part?.querySelector("[data-focus]"));

/** On a phone, a screen reader's double tap presses whatever has the focus, so that makes a race one action.
 * At a keyboard U and C do, and talk about the focus would only hold up the alarm.
 * @param {Element | null} focused @returns {Element | null} what should have the focus */
function followRace(focused) {
  const jumps = recall().jumpsToRaces || (recall().listens && !("keys" in document.body.dataset));
  const race = jumps ? (find(".uno[data-urgent]") ?? find("[data-urgent]")) : null;
  const before = jump;
  if (race === (before?.to ?? null) || (race && focused?.matches("input"))) return focused;
  const from = before && focused === before.to ? before.from : focused;
  jump = race && { to: race, from };
  return race ?? from;
}

/** @param {Element | null} focused before the page changed @param {Element | null} oldDialog */
export function keepFocus(focused, oldDialog) {
  const dialog = dialogOnPage();
  if (dialog && !oldDialog) opener = focused;
  const opened = dialog !== oldDialog ? dialog : null;
  const target =
    firstChoiceIn(opened) ??
    usable(followRace(focused)) ??
    (oldDialog && !dialog ? usable(opener) : null) ??
    firstChoiceIn(dialog ?? document) ??
    (state.sent ? null : usable(find("h1"))); // while my last card is on its way, that still says "Your turn"
  // A table that flows down the page follows the keyboard, and stays still under a finger.
  const follows = reflows() && "keys" in document.body.dataset;
  const [hand, heading] = [find(".hand"), find("h1")];
  // Orca misses a focus that comes with a new screen, and then keeps the keys. So a new hand gets it a moment later.
  const isEarly = hand !== shownHand && target !== document.activeElement && hand?.contains(target);
  shownHand = hand;
  if (isEarly) setTimeout(() => document.activeElement === heading && keepFocus(null, dialogOnPage()), DURATIONS.echo);
  if (target !== document.activeElement) (isEarly ? heading : target)?.focus({ preventScroll: !follows });
}
