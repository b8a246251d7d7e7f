// Whatever lies over a screen is a place in the browser's history, so that Back closes it.

import { address } from "../lib/site.js";
import { set, state } from "../store/store.js";
import { endDetour, isOnDetour } from "./screen.js";
import { isListening } from "./screen-reader.js";

const DIALOGS = /** @type {const} */ (["clashing", "choices", "sheet"]);

let shown = location.href;
/** @type {Promise<void> | null} while the browser is going back for us */
let stepping = null;
let arrived = () => {};

const depth = () => history.state?.depth ?? 0;
/** For each thing that is open, from the lowest, what closes it. */
const openLayers = () => [
  ...(state.parts.party?.backAtTable() ?? []),
  ...(isOnDetour() ? [endDetour] : []),
  ...DIALOGS.filter((dialog) => state[dialog]).map((dialog) => () => set({ [dialog]: null })),
];

/** Called after each drawing. @param {boolean} mustAnswer a dialog is open that nothing closes, so Back does nothing */
export function keepHistory(mustAnswer) {
  if (stepping || location.href !== shown) return;
  const wanted = openLayers().length + Number(mustAnswer);
  // During a step back, Chromium tells a screen reader nothing. So for a listener who has Escape, a dialog is no place.
  const dialogs = DIALOGS.filter((dialog) => state[dialog]).length + Number(mustAnswer);
  const places = isListening() && "keys" in document.body.dataset ? wanted - dialogs : wanted;
  while (depth() < places) history.pushState({ depth: depth() + 1, party: state.partyCode }, "");
  if (depth() <= wanted) return;
  stepping = new Promise((resolve) => {
    arrived = resolve;
  });
  history.go(wanted - depth());
}

/** @param {string} path @param {boolean} replace */
export async function moveTo(path, replace) {
  await stepping;
  // Relative, since the page's own address may hold a proxy's password, which must then stay.
  const relative = address(path).slice(location.origin.length);
  if (replace || depth() || address(path) === location.href) history.replaceState(null, "", relative);
  else history.pushState(null, "", relative);
  shown = location.href;
}

/** @param {() => void} route called when Back or Forward leads to another address */
export function followHistory(route) {
  // A party's table adds its place with no tap, perhaps during a reload. A step back would then leave the site.
  if (history.state?.party) history.replaceState(null, "");
  addEventListener("popstate", () => {
    const wasOurs = stepping;
    stepping = null;
    arrived();
    if (location.href !== shown) {
      shown = location.href;
      return route();
    }
    if (!wasOurs) for (const close of openLayers().slice(depth())) close();
    set();
  });
}
