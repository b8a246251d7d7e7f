// A party on a phone: its door, and the page on which guests wait between their tables.

import { loading } from "../home/door.js";
import { h } from "../lib/dom.js";
import { homeButton } from "../room/bars.js";
import { endDetour } from "../room/screen.js";
import { members, secondsTo } from "../store/queries.js";
import { state } from "../store/store.js";
import { t, together } from "../store/words.js";
import { button, footer, lacksPassword, mainButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { verdictPanel } from "../ui/verdict.js";
import { playWhileWaiting, watches } from "./actions.js";
import { showEveryone } from "./connection.js";
import { partyDoor, question, rulesOf } from "./door.js";
import { forgetButton } from "./forgetting.js";
import { guestToken, onThisDevice, openSeats, organiserToken, shownParty, wholeParty } from "./guests.js";
import { controls, doorPanel, guestControls, invitationPanel, nextStep } from "./organiser.js";
import { hasSeveralHere, lastHeatText, nextText, placeLines, stageText, titleOf } from "./sentences.js";
import { addingForm, devicePanel, leaves } from "./shared-device.js";
import { arrivals, breakClock, hasScores, namesById, podium, ranking, tableName } from "./standings.js";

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
  const lines = [tie, party.status !== "over" && lastHeatText(own)].filter(Boolean);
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

/** @param {Party} party */
function everyone(party) {
  const [whole, isOrganiser] = [wholeParty(), Boolean(state.party.heard.organiser)];
  const [shown, here] = [whole ?? party, onThisDevice(party).map(({ player }) => player)];
  const isShort = !whole && party.guests > Math.max(party.standings.length, party.newest.length);
  return h(
    "section.panel",
    null,
    h(
      "h2",
      null,
      t(hasScores(shown) ? "party.standings" : "party.everyone"),
      h("small", null, t("party.guests", { count: shown.guests })),
    ),
    !whole && party.status === "gathering"
      ? arrivals(party)
      : ranking(shown, shown.standings, here, isOrganiser ? guestControls(shown) : undefined),
    isShort && button(t("party.show_all"), showEveryone, "people"),
  );
}

/** @param {Party} party */
function waitingPage(party) {
  const { view, sheet } = state;
  const { status, own } = party;
  const [organised, isAtTable] = [state.party.heard.organiser, Boolean(openSeats(party).table)];
  const mayPlayAlone = own && !isAtTable && status !== "over" && !lacksPassword();
  return [
    h(
      "main.page.party",
      { inert: Boolean(sheet) },
      verdictPanel(
        { "data-game": party.winners.length > 0 },
        h("p", { dir: "auto" }, titleOf(party)),
        h("h1", { key: status, tabindex: -1, "data-focus": true }, stageText(party)),
        h("p", null, nextText(party)),
        status === "heat" &&
          !isAtTable &&
          organised &&
          h("small", null, t("party.playing", { count: organised.playing })),
        breakClock(party),
        podium(party),
      ),
      organised && doorPanel(organised),
      view?.room.status === "lobby" && (isAtTable || !view.you) && status !== "over" && seatedAt(view),
      ownStanding(party),
      organised && status === "gathering" && invitationPanel(party),
      !isAtTable && tablesToWatch(party),
      mayPlayAlone && button(t("party.solo"), playWhileWaiting, "bot"),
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
  const isKnownHere = guestToken(party.code) || organiserToken(party.code);
  return question(party) ?? (isKnownHere || party.status === "over" ? waitingPage(party) : partyDoor(party));
}

export { RARE_REFUSALS } from "../store/rare-refusals.js"; // for their words
export { stopWatchingWhenOver } from "./connection.js";
export { followAddress } from "./entering.js";
export { doorQuestion } from "./organiser.js";
