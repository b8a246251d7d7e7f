// What a party shows on other screens than its own: at a table, in a room, or on the home page.

import { h } from "../lib/dom.js";
import { go } from "../room/route.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, iconButton, mainButton } from "../ui/controls.js";
import { commands } from "./actions.js";
import { partyOfRoom, stayInRoom } from "./from-room.js";
import { isOnItsPage, openSeats, organised, theParty } from "./guests.js";
import { firstQuestion } from "./questions.js";

/** @param {string} text @param {Child[]} buttons */
const note = (text, ...buttons) => h(".knock", { key: text }, h("b", null, text), h(".buttons", null, buttons));

/** @param {string} code */
const opensParty = (code) => () => go(`/r/${code}`);

/** It stays until it is answered, since the guest may be deep in a game. */
function callBack() {
  const [party, { code, news, hasEnded }] = [theParty(), state.party];
  if (isOnItsPage()) return null;
  if (party && openSeats(party).table)
    return note(t("party.table_waits"), button(t("party.to_table"), opensParty(code), "back"));
  const dismiss = () => set({ party: { ...state.party, news: "" } });
  return (
    news && note(news, iconButton("close", t("close"), dismiss), !hasEnded && button(t("party.open"), opensParty(code)))
  );
}

/** An organiser who plays can answer at their table. */
export function partyNotice() {
  if (state.screen.name === "party" || state.bigScreen) return null;
  const [party, movedTo] = [organised(), partyOfRoom()];
  return (
    callBack() ||
    (party && firstQuestion(party)) ||
    (movedTo &&
      note(
        t("party.moved"),
        iconButton("close", t("close"), stayInRoom),
        button(t("party.go"), opensParty(movedTo), "people"),
      ))
  );
}

const steered = () => (isOnItsPage() && organised()?.status !== "over" ? organised() : null);

/** These two are for the organiser, at a table. */
export const pauseAction = () => steered()?.paused === false && commands({ type: "pause" });

export const resumeButton = () => steered()?.paused && mainButton(t("pause.resume"), commands({ type: "resume" }));
