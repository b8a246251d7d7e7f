// The felt, with the other players around it and the piles on it.

import { find, h, rem } from "../../lib/dom.js";
import { state } from "../../store/store.js";
import { measureNames } from "../../ui/names.js";
import { roundClock } from "../status.js";
import { piles } from "./piles.js";
import { seats } from "./seats.js";

// Its parts are sized by --cw and --ch, hundredths of its own size: older browsers have no container units.
const measurer = new ResizeObserver(([{ target }]) => measure(/** @type {HTMLElement} */ (target)));
/** @type {Element | null} */
let measured = null;

/** @param {HTMLElement} arena */
function measure(arena) {
  const { clientWidth, clientHeight, style } = arena;
  style.setProperty("--cw", `${clientWidth / 100}px`);
  style.setProperty("--ch", `${clientHeight / 100}px`);
  arena.toggleAttribute("data-low", clientHeight < 17 * rem());
  measureNames();
}

/** Called after each drawing. */
export function measureArena() {
  const arena = find(".arena");
  if (arena === measured) return;
  measurer.disconnect();
  if (arena) measurer.observe(arena);
  measured = arena;
}

/** @param {View} view @param {Game} game */
export const arena = ({ room }, game) =>
  h(
    ".arena",
    {
      inert: Boolean(state.sheet),
      "data-paused": Boolean(room.paused),
      "data-tense": game.turn !== null && game.counts.includes(1),
    },
    h(".felt", { "data-color": game.color }),
    seats(room, game),
    h(".centre", null, piles(game)),
    game.ends_at && roundClock(game.ends_at),
  );
