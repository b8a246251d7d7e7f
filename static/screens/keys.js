// The keyboard. A shortcut presses the button on the screen, and so passes the same gate as a tap.

import { find } from "../base/dom.js";
import { set, state } from "../state/state.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { u: ".action.uno", c: ".action.catch", d: ".action.rest" };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {KeyboardEvent} event @param {Element} from */
function moveFocus(event, from) {
  const group = from.closest(".hand, .options, .animals, .presets");
  if (!group) return;
  const buttons = [...group.querySelectorAll("button")];
  event.preventDefault();
  buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (from)) + ARROWS[event.key]]?.focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key = "", ctrlKey, metaKey, altKey, repeat } = event;
  const target = /** @type {Element} */ (event.target);
  document.body.dataset.keys = "";
  if (key === "Escape") return set({ sheet: null, choices: null, clashing: null });
  if (ctrlKey || metaKey || altKey || target.matches("select, input:not([type=checkbox])")) return;
  if (ARROWS[key]) return moveFocus(event, target);
  if (key === "Enter" && repeat) return event.preventDefault();
  // With a sheet open, letters are for its text field.
  const field = find(".sheet form input");
  if (field) return key.length === 1 && key !== " " && field.focus();
  const shortcut = SHORTCUTS[key.toLowerCase()];
  if (shortcut && !repeat && !(state.sheet && shortcut === SHORTCUTS.d)) find(shortcut)?.click();
}

export function listenToKeys() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => delete document.body.dataset.keys);
}
