import { route } from "./entry.js";
import { callUno, catchSomeone, drawOrPass } from "./moves.js";
import { render } from "./render.js";
import { drawWith, set, state } from "./state.js";
import { loadLanguage } from "./words.js";

/** @type {Record<string, (game: Game) => void>} */
const SHORTCUTS = { u: callUno, c: catchSomeone, d: drawOrPass };

addEventListener("keydown", ({ key = "", target, ctrlKey, metaKey, altKey, repeat }) => {
  if (key === "Escape") return set({ sheet: null, choices: null });
  const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const game = state.view?.room.status === "playing" && !state.ended ? state.view.game : null;
  if (game?.seat != null && !(typing || ctrlKey || metaKey || altKey || repeat)) SHORTCUTS[key.toLowerCase()]?.(game);
});
addEventListener("resize", () => set());
addEventListener("popstate", route);

loadLanguage().then(() => {
  drawWith(render);
  route();
});
