// A party on a phone: its door, and the page on which guests wait between their tables.

import { loading } from "../home/door.js";
import { h } from "../lib/dom.js";
import { homeButton } from "../room/bars.js";
import { go } from "../room/route.js";
import { endDetour } from "../room/screen.js";
import { members, secondsTo } from "../store/queries.js";
import { state } from "../store/store.js";
import { t, together } from "../store/words.js";
import { button, footer, lacksPassword, mainButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { verdictPanel } from "../ui/verdict.js";
import { asksRelaxed, playWhileWaiting, watches } from "./actions.js";
import { keepListening, showEveryone } from "./connection.js";
import { partyDoor, question, rulesOf } from "./door.js";
import { forgetButton } from "./forgetting.js";
import { followRoomToParty } from "./from-room.js";
import { everyone, newcomers } from "./guest-list.js";
import { guestsHere, openSeats, shownParty, storedParty, wholeParty } from "./guests.js";
import { controls, invitationPanel, nextStep, tunnelWarning } from "./organiser.js";
import { questionPanel } from "./questions.js";
import { stopWatchingWhenOver } from "./seating.js";
import { bellText, hasSeveralHere, lastHeatText, nextText, placeLines, stageText, titleOf } from "./sentences.js";
import { addingForm, devicePanel, leaves } from "./shared-device.js";
import { breakClock, face, namesById, tableName, winnersOf } from "./standings.js";

/** Until its cards are dealt. @param {View} view */
function seatedAt({ room }) {
  return h(
    "section.panel",
    null,
    h("h2", null, room.party?.final ? t("party.stage.final") : t("party.table", { count: room.party?.number })),
    h(
      "ul.chips.arrivals",
      null,
      members(room).map(({ id, name, connected }) =>
        h("li", { key: id, "data-away": !connected }, h("bdi", null, name), !connected && ` · ${t("tag.away")}`),
      ),
    ),
    room.next?.at && h("b.break-clock", { role: "timer" }, t("next.countdown", { count: secondsTo(room.next.at) })),
  );
}

/** @param {Party} party */
function ownStanding(party) {
  const { own } = party;
  if (hasSeveralHere(party)) return devicePanel(party);
  if (!own?.last) return null;
  const [place, tie] = placeLines(party, own);
  const lines = [
    tie,
    party.status !== "over" && lastHeatText(own),
    party.status === "heat" && t("party.provisional"),
  ].filter(Boolean);
  return h(
    "section.panel.own",
    null,
    h("h2", null, place),
    lines.map((line) => h("p", null, line)),
  );
}

/** @param {Party} party */
function tablesToWatch(party) {
  if (party.status === "final") return button(t("party.watch_final"), watches(party.tables[0].code), "eye");
  if (party.status !== "heat") return null;
  const whole = wholeParty();
  if (whole?.status !== "heat" || whole.heat !== party.heat) return button(t("party.watch"), showEveryone, "eye");
  const names = namesById(whole);
  /** @param {PartyTable} table @param {number} index */
  const row = ({ code, players, done }, index) =>
    !done &&
    h(
      "li",
      { key: code },
      h(
        "button.row",
        { onclick: watches(code) },
        h(
          "span.who",
          null,
          h("b", null, tableName(whole, index)),
          h("small", null, together(players.map((id) => names.get(id) ?? ""))),
        ),
        icon("eye"),
      ),
    );
  return h("section.panel.watchable", null, h("h2", null, t("party.watch")), h("ul", null, whole.tables.map(row)));
}

/** Those who share a device ask at their table. @param {Party} party */
function relaxing(party) {
  const [guest, other] = guestsHere(party);
  if (!guest || other || party.status === "over") return null;
  if (!guest.relaxed && !guest.asks_relaxed) return button(t("relaxed.ask"), asksRelaxed(guest), "clock");
  return h("p.note", { role: "status" }, t(guest.relaxed ? "you.relaxed" : "you.asked_relaxed"));
}

/** @param {Party} party */
function waitingPage(party) {
  const { view, sheet } = state;
  const { status, own } = party;
  const [organised, isAtTable] = [party.organiser && party, Boolean(openSeats(party).table)];
  const mayPlayAlone = own && !isAtTable && status !== "over" && !lacksPassword() && !party.classroom; // that room has a chat
  const { room } = storedParty(party.code);
  return [
    h(
      "main.page.party",
      { inert: Boolean(sheet) },
      verdictPanel(
        { "data-game": party.winners.length > 0 },
        h("p", { dir: "auto" }, titleOf(party)),
        h("h1", { key: status, tabindex: -1, "data-focus": true }, stageText(party)),
        own && !hasSeveralHere(party) && h("p.own-name", null, face(own), t("party.you_are", own)),
        h("p", null, nextText(party)),
        status === "heat" &&
          !party.paused &&
          !isAtTable &&
          organised &&
          h("small", null, t("party.playing", { count: organised.playing })),
        breakClock(party),
        party.ends_by && h("small", null, bellText(party)),
        winnersOf(party),
      ),
      organised && questionPanel(organised),
      organised && tunnelWarning(organised),
      organised && newcomers(organised),
      view?.room.status === "lobby" && (isAtTable || !view.you) && status !== "over" && seatedAt(view),
      ownStanding(party),
      status === "over" && room && button(t("party.to_room"), () => go(`/r/${room}`), "back"),
      organised && status === "gathering" && invitationPanel(party),
      !isAtTable && tablesToWatch(party),
      mayPlayAlone && button(t("party.solo"), playWhileWaiting, "bot"),
      relaxing(party),
      !isAtTable && addingForm(party),
      organised && controls(organised),
      everyone(party),
      organised && status !== "gathering" && invitationPanel(party),
      rulesOf(party),
      h(
        ".buttons",
        null,
        own && status !== "over" ? !isAtTable && button(t("party.leave"), leaves(party), "leave") : homeButton(),
      ),
      forgetButton(party),
      h(
        ".start",
        null,
        view?.room.status === "playing" && mainButton(t("party.to_table"), endDetour),
        organised && nextStep(organised),
      ),
    ),
    !sheet && footer(),
  ];
}

export function partyScreen() {
  const party = shownParty();
  if (!party) return loading();
  const { guest, organiser, hasLeft } = storedParty(party.code);
  const isKnownHere = (guest && !hasLeft) || organiser;
  return question(party) ?? (isKnownHere || party.status === "over" ? waitingPage(party) : partyDoor(party));
}

export function afterDrawing() {
  keepListening();
  stopWatchingWhenOver();
  followRoomToParty();
}

export { RARE_REFUSALS } from "../store/rare-refusals.js"; // for their words
export { partyNotice, pauseAction, resumeButton } from "./elsewhere.js";
export { followAddress } from "./entering.js";
export { throwFromRoom } from "./from-room.js";
export { backAtTable } from "./seating.js";
