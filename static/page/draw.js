// Shows the store. Drawing sends no command, starts no request and changes no history: react.js does all that.

import { loading } from "../home/door.js";
import { home, tvHome } from "../home/home.js";
import { join } from "../home/join.js";
import { find, h, patch } from "../lib/dom.js";
import { lobby } from "../lobby/lobby.js";
import { sheetOver } from "../menu/sheet.js";
import { notices } from "../room/notices.js";
import { showsRound } from "../room/screen.js";
import { set, state } from "../store/store.js";
import { reflows } from "../table/reflow.js";
import { holdsCards, table } from "../table/table.js";
import { keepFocus } from "./focus.js";
import { dialogOnPage } from "./keyboard.js";

const root = /** @type {HTMLElement} */ (find("#app"));

/** @param {PageScreen} screen @param {View} view @returns {Child[] | null | undefined} */
function inRoom(screen, view) {
  const [{ parts }, { game }] = [state, view];
  switch (screen.name) {
    case "lobby":
      return lobby(view);
    case "table":
      return game && table(view, game);
    case "scores":
      return game && parts.scores?.scores(view, game);
    case "replay":
      return parts.replay?.replayScreen(view, screen.replay);
    case "leftover":
      return parts.leftover?.leftover(view);
    case "fixed-table":
      return parts.fixedTable?.fixedTable(view);
    case "tv":
      return parts.tv?.tv(view);
  }
}

/** @param {PageScreen} screen @returns {Child[] | null | undefined} nothing while the room is being opened */
function contentOf(screen) {
  const { view, parts } = state;
  if (screen.name === "replay" && screen.replay.day) return parts.replay?.winningLineScreen(screen.replay);
  switch (screen.name) {
    case "home":
      return home();
    case "tv-home":
      return tvHome();
    case "day":
      return parts.daily?.dayScreen(screen.day);
    case "take-over":
      return parts.takeOver?.takeOverScreen(screen.position);
    case "join":
      return join(screen);
    case "two-seats":
      return parts.twoSeats?.twoSeats(screen);
    case "bundle":
      return parts.bundle?.questionScreen(screen.question);
    case "ended":
      return parts.ended?.ended(screen.why);
    case "party":
      return parts.party?.partyScreen();
    case "party-setup":
      return parts.partySetup?.partySetup();
    case "party-tv":
      return parts.partyTv?.partyTv();
    default:
      return view && inRoom(screen, view);
  }
}

/** What the style sheets ask of the whole page. @param {string} screen */
function setLooks(screen) {
  const { view } = state;
  const game = view && (screen === "table" || (screen === "tv" && showsRound(view))) ? view.game : null;
  const looks = {
    side: game?.side ?? "light",
    actions: screen === "table" && game && holdsCards(game) ? "shown" : "",
    deck: (game && view?.room.rules.deck) || "",
  };
  const [{ dataset }, page] = [document.body, document.documentElement];
  for (const [key, value] of Object.entries(looks)) if (dataset[key] !== value) dataset[key] = value;
  if (page.dataset.screen !== screen) page.dataset.screen = screen;
  page.toggleAttribute("data-reflows", reflows());
}

export function drawPage() {
  const { screen, view, sheet } = state;
  const look = screen.name === "party-tv" ? "tv" : screen.name;
  const [focused, dialog, main] = [document.activeElement, dialogOnPage(), find("main")];
  setLooks(look);
  patch(root, [
    h(".screen", { key: screen.name }, contentOf(screen) ?? loading()),
    sheet && look !== "tv" && sheetOver(sheet, view),
    notices(look === "table" || look === "tv"),
  ]);
  root.toggleAttribute("data-asked", Boolean(find(".notices > [data-door]")));
  const isNewPage = main !== find("main");
  if (isNewPage && main) scrollTo(0, 0);
  if (isNewPage && look === "table") set(); // the hand is laid out for a space that exists only now
  keepFocus(focused, dialog);
}
