// What someone sees who is not yet a guest, or no longer.

import { namesakeScreen, waitingScreen } from "../home/asking.js";
import { door, guestNameField } from "../home/door.js";
import { h, submitted } from "../lib/dom.js";
import { completed, summary } from "../store/rules.js";
import { state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { button, chips } from "../ui/controls.js";
import { showEveryone } from "./connection.js";
import { claim, enter, joinParty, stopAsking } from "./entering.js";
import { forgetButton } from "./forgetting.js";
import { storedParty } from "./guests.js";
import { titleOf } from "./sentences.js";
import { animalOf, arrivals } from "./standings.js";

/** @param {Party} party */
export function rulesOf({ rules }) {
  const { seats, ...shown } = rules;
  return chips(summary(completed(shown)));
}

/** A door with another question is a new page, whose heading gets the focus.
 * @param {string} key @param {VNode[]} screen */
const asNewPage = (key, [main, ...rest]) => [{ ...main, props: { ...main.props, key } }, ...rest];

/** It takes the place of any other page of the party. @param {Party} party */
export function question(party) {
  const [{ entry }, title] = [state.party, titleOf(party)];
  if (!entry) return null;
  const { spot, knock, namesake } = entry;
  if (knock)
    return asNewPage(
      "waiting",
      waitingScreen(title, { number: knock }, () => stopAsking(entry)),
    );
  if (!namesake) return null;
  const { id, name, avatar, typed } = namesake;
  const screen = namesakeScreen(
    title,
    { id, name, avatar: animalOf({ player: id, avatar }) },
    () => claim(spot, id),
    () => enter(spot, typed, false),
    button(t("cancel"), () => stopAsking(entry)),
  );
  return asNewPage("namesake", screen);
}

/** A pupil on another device has no name to type, and so picks theirs. @param {Party} party */
function earlierName({ code }) {
  const names = (state.party.whole?.standings ?? []).filter(({ forgotten }) => !forgotten);
  const options = names
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ player, name }) => h("option", { key: player, value: player }, name));
  return h(
    "details.panel",
    { ontoggle: showEveryone },
    h("summary", null, t("party.classroom.earlier")),
    h(
      "form.inline",
      { onsubmit: submitted(({ player }) => claim(code, player)) },
      h(
        "select",
        { name: "player", required: true, "aria-label": t("party.column.name") },
        h("option", { key: "", value: "" }, "…"),
        options,
      ),
      h("button.button", null, t("knock.ask")),
    ),
  );
}

/** @param {Party} party */
export function partyDoor(party) {
  const { note, removed } = state.party.entry ?? {};
  const { hasLeft, guest } = storedParty(party.code);
  const mayReturn = hasLeft && guest;
  const mustAsk = !mayReturn && (party.locked || removed);
  const notes = {
    refused: t("door.refused"),
    removed: refusalText("removed_from_party"),
    lost: refusalText("bad_token"),
  };
  return door(
    titleOf(party),
    t("party.guests", { count: party.guests }),
    note && h("p.panel", { role: "status" }, notes[note]),
    arrivals(party),
    h(
      "form.panel",
      { key: "form", onsubmit: submitted(({ name }) => joinParty(name)) },
      mayReturn
        ? h("p", { role: "status" }, t("party.left"))
        : party.classroom
          ? !removed && h("p", null, t("party.classroom.name"))
          : guestNameField(),
      mustAsk && h("p", null, t("refused.party_locked")),
      !mustAsk &&
        party.status !== "gathering" &&
        h("p", null, t(party.heat < party.heats ? "party.late" : "party.too_late")),
      h("button.button.main", null, mustAsk ? t("door.ask") : t("join.join")),
    ),
    party.classroom && !mayReturn && !removed && party.guests > 0 && earlierName(party),
    rulesOf(party),
    forgetButton(party),
  );
}
