// The keyboard. A shortcut presses the button on the screen, and so passes the same gate as a tap.

import { find } from "../lib/dom.js";
import { recall } from "../store/storage.js";
import { NO_DIALOG, set, state } from "../store/store.js";

const COMPOSING = 229; // Safari ends a composition before it tells of the key that did so
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export const dialogOnPage = () => find(".sheet") ?? find(".picker") ?? find(".clash") ?? find(".tray[role=dialog]");

/** The first card of the next colour that way. @param {HTMLElement[]} cards @param {number} at @param {number} step */
function ofNextColor(cards, at, step) {
  const colors = cards.map(({ dataset }) => dataset.card?.split("-")[0]);
  const each = [...new Set(colors)];
  return cards[colors.indexOf(each[(each.indexOf(colors[at]) + step + each.length) % each.length])];
}

/** @param {KeyboardEvent} event @param {Element} from */
function moveFocus(event, from) {
  const group = from.closest("[role=toolbar], .tray, .options, .animals, .presets");
  if (!group) return;
  const buttons = [...group.querySelectorAll("button")];
  const [at, step] = [buttons.indexOf(/** @type {HTMLButtonElement} */ (from)), ARROWS[event.key]];
  const isAcross = /Left|Right/.test(event.key);
  const isMirrored = isAcross && getComputedStyle(group).direction === "rtl";
  event.preventDefault();
  if (!isAcross && group.matches(".hand")) ofNextColor(buttons, at, step)?.focus();
  else buttons[at + (isMirrored ? -step : step)]?.focus();
}

/** The letter on the key or, in another script, the Latin letter that such keyboards print beside it.
 * @param {KeyboardEvent} event */
function signOf({ key = "", code = "", keyCode, altKey }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit")) return code.slice(5); // AZERTY has its digits under Shift
  // With Option a Mac types another character, and only the old key code still follows the layout.
  if (altKey && keyCode >= 65 && keyCode <= 90) return String.fromCharCode(keyCode).toLowerCase();
  return /^[ -~\p{Script=Latin}]$/u.test(key) && !altKey ? "" : code.replace("Key", "").toLowerCase();
}

/** Only the two races and the questions go past a dialog. @param {KeyboardEvent} event */
function buttonFor(event) {
  const sign = signOf(event);
  return /^\w$/.test(sign) && !event.repeat && !(sign === "d" && dialogOnPage()) ? find(`[data-key="${sign}"]`) : null;
}

/** For whoever is typing, or has switched single keys off.
 * @param {KeyboardEvent} event @param {boolean} isTyping */
function onChord(event, isTyping) {
  const button = buttonFor(event);
  const typesSomething = isTyping && /^[^ -~]$/.test(event.key);
  if (!button || (typesSomething && !button.hasAttribute("data-urgent"))) return;
  event.preventDefault();
  button.click();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key = "", ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("select, textarea, input:not([type=checkbox])");
  if (event.isComposing || (isTyping && event.keyCode === COMPOSING)) return;
  // A phone's own keyboard sends keys too, and goes away with the field.
  if (!isTyping || key === "Tab" || !matchMedia("(pointer: coarse)").matches) document.body.dataset.keys = "";
  if (key === "Escape") return set(NO_DIALOG);
  if (ctrlKey || metaKey) return;
  if (altKey) return shiftKey && onChord(event, isTyping);
  if (isTyping) return;
  if (ARROWS[key]) return moveFocus(event, target);
  if (key === "Enter" && repeat) return event.preventDefault();
  // With a sheet open, letters are for its text field, even while the chat's is on its way.
  const field = find(".sheet form input");
  if (field) return (key.length === 1 || key === "Process") && key !== " " && field.focus();
  if (state.sheet?.name === "talk" && !state.parts.chat) return key.length === 1 && set({ draft: state.draft + key });
  if (recall().singleKeys) buttonFor(event)?.click();
}

export function listenToKeys() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => delete document.body.dataset.keys);
}
