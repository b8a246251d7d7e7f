// Changes the screen. One that loads late is shown once it is there, and until then the last one stays.

import { loadPart } from "../net/parts.js";
import { isFixedTable } from "../store/queries.js";
import { NO_DIALOG, set, state } from "../store/store.js";

/** @type {Partial<Record<PageScreen["name"], import("../net/parts.js").PartName>>} */
const PART_OF = {
  day: "daily",
  ended: "ended",
  "fixed-table": "fixedTable",
  leftover: "leftover",
  party: "party",
  "party-setup": "partySetup",
  "party-tv": "partyTv",
  replay: "replay",
  scores: "scores",
  "take-over": "takeOver",
  tv: "tv",
  "two-seats": "twoSeats",
};

let newest = state.screen;

/** @param {PageScreen} screen @param {Partial<typeof state>} [changes] that come with it */
export function showScreen(screen, changes) {
  const part = PART_OF[screen.name];
  const show = () => screen === newest && set({ ...changes, screen });
  newest = screen;
  if (!part || state.parts[part]) show();
  else loadPart(part).then(show);
}

/** This page is not in the room, or no longer. @param {string} why the code of a refusal */
export const showEnd = (why) => showScreen({ name: "ended", why }, { ...NO_DIALOG, view: null, trouble: "", said: [] });

export const showParty = () => showScreen({ name: state.bigScreen ? "party-tv" : "party" });

/** @param {View} view */
export const showsRound = ({ room, game }) =>
  Boolean(game) && !room.leftover && (room.status === "playing" || state.lingering);

/** The screen that the room itself calls for. @param {View} view */
function screenOf(view) {
  const { room, game } = view;
  if (state.bigScreen) return state.partyCode ? "party-tv" : "tv";
  if (showsRound(view)) return "table";
  if (state.partyCode) return "party";
  if (room.leftover) return "leftover";
  if (isFixedTable(room)) return "fixed-table";
  return game && room.terms.round ? "scores" : "lobby";
}

export const isOnDetour = () => "isDetour" in state.screen;

/** Goes back to the room's own screen, or from a winning line to its day. */
export function endDetour() {
  const { view, screen } = state;
  if (view) showScreen({ name: screenOf(view) });
  else if (screen.name === "replay") showScreen({ name: "day", day: screen.replay.day ?? "" });
}

/** Called when the room has changed. A deal ends a detour, but nobody is torn out of a replay. */
export function followRoom(wasDealt = false) {
  const stays = newest.name === "ended" || state.screen.name === "replay" || (isOnDetour() && !wasDealt);
  if (!stays) endDetour();
}

/** The replay that is on the screen. */
export const shownReplay = () => (state.screen.name === "replay" ? state.screen.replay : null);
