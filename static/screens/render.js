// Chooses the screen, draws it, and keeps the focus somewhere useful.

import { find, h, patch } from "../base/dom.js";
import { lookUnderFinger } from "../base/gate.js";
import { keepAwake } from "../flow/device.js";
import { later } from "../flow/later.js";
import { keepHistory } from "../flow/places.js";
import { holdBots } from "../flow/room.js";
import { sheetOver } from "../sheets/sheet.js";
import { exposures, isMyTurn, set, state } from "../state/state.js";
import { t } from "../state/words.js";
import { measureArena } from "../table/arena.js";
import { ended, join, loading, twoSeats } from "./door.js";
import { home, tvHome } from "./home.js";
import { lobby } from "./lobby.js";
import { notices } from "./notices.js";
import { scores } from "./scores.js";
import { table } from "./table.js";

const review = later(() => import("./review.js"));
const bigScreen = later(() => import("./tv.js"));

const root = /** @type {HTMLElement} */ (find("#app"));

/** @type {Element | null} */
let opener = null;
let ticker = 0;

/** @returns {[string, Child[]]} */
function screen() {
  const { view } = state;
  if (state.ended) return ["door", ended(state.ended)];
  if (!state.code) return ["door", state.bigScreen ? tvHome() : home()];
  if (state.rivalSeat) return ["door", twoSeats(state.rivalSeat)];
  if (!view) return ["door", state.preview ? join(state.preview) : loading()];
  const [tv, replay] = [state.bigScreen && bigScreen(), state.review && review()];
  if (state.bigScreen) return tv ? ["tv", tv.tv(view)] : ["door", loading()];
  if (replay && state.review) return ["review", replay.reviewScreen(view, state.review)];
  if (view.game && (view.room.status === "playing" || state.lingering)) return ["table", table(view, view.game)];
  if (!view.game || state.inLobby || !view.room.terms.round) return ["lobby", lobby(view)];
  return ["scores", scores(view, view.game)];
}

const dialogOnPage = () => find(".sheet") ?? find(".picker") ?? find(".clash");

/** How soon something on the page changes by the clock alone. @param {View} view */
function nextTick({ room, game }) {
  if (game && exposures(game).length) return 200;
  return game?.deadline || game?.ends_at || room.next?.at || find(".lasting") ? 500 : 0;
}

/** @param {Element | null} focused before the page changed @param {Element | null} oldDialog */
function keepFocus(focused, oldDialog) {
  const dialog = dialogOnPage();
  if (dialog && !oldDialog) opener = focused;
  const usable = (/** @type {Element | null} */ element) =>
    element instanceof HTMLElement && element !== document.body && element.isConnected && !element.closest("[inert]")
      ? element
      : null;
  const opened = dialog !== oldDialog ? dialog : null;
  const target =
    usable(opened?.querySelector("[data-focus]") ?? null) ??
    usable(focused) ??
    (oldDialog && !dialog ? usable(opener) : null) ??
    usable((dialog ?? root).querySelector("[data-focus]")) ??
    usable(find("h1"));
  if (target !== document.activeElement) target?.focus({ preventScroll: true });
}

export function render() {
  const [name, content] = screen();
  const { view, sheet } = state;
  const inPlay = name === "table" || (name === "tv" && (view?.room.status === "playing" || state.lingering));
  const game = inPlay ? view?.game : null;
  const entered = document.body.dataset.screen !== name;
  const looks = {
    screen: name,
    side: game?.side ?? "light",
    deck: (game && view?.room.rules.deck) || "",
  };
  for (const [key, value] of Object.entries(looks))
    if (document.body.dataset[key] !== value) document.body.dataset[key] = value;
  if (entered) document.documentElement.dataset.screen = name;
  const isMine = isMyTurn(view?.game) && !state.ended;
  document.title = [isMine && t("turn.yours"), view?.room.title || state.code, "Lastcard"].filter(Boolean).join(" · ");

  const [focused, dialog] = [document.activeElement, dialogOnPage()];
  patch(root, [
    h(".screen", { key: name }, content),
    view && sheet && name !== "tv" && sheetOver(sheet, view),
    notices(),
  ]);
  keepFocus(focused, dialog);
  if (entered) scrollTo(0, 0);
  measureArena();
  lookUnderFinger();
  keepHistory();
  keepAwake(name !== "door");
  holdBots();

  clearTimeout(ticker);
  if (game && entered)
    set(); // the hand is laid out for a space that exists only now
  else if (view && nextTick(view)) ticker = setTimeout(set, nextTick(view));
}
