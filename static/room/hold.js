// For someone who plays alone, an open sheet or a hidden tab holds the bots.
import { may, me } from "../store/queries.js";
import { state } from "../store/store.js";
import { send } from "./connection.js";
import { shownReplay } from "./screen.js";

let isHolding = false;

/** Called after each drawing. */
export function holdBots() {
  const { view, sheet } = state;
  if (isHolding || !view || !may(view, "hold") || view.room.hurried) return;
  const held = Boolean(sheet || shownReplay() || document.hidden) && !me(view)?.stand_in;
  if (held === view.room.held) return;
  isHolding = true;
  setTimeout(() => {
    isHolding = false;
    holdBots();
  }, 300);
  send(
    { type: "hold", held },
    () => {},
    () => Boolean(state.view && may(state.view, "hold")) && state.view?.room.held !== held,
  );
}
