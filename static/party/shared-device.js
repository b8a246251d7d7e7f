// The guests on this device: where each stands, adding one, and who leaves.

import { h, submitted } from "../lib/dom.js";
import { t } from "../store/words.js";
import { button, closeSheet, confirms, opens, textField } from "../ui/controls.js";
import { leaveAlone, leaveParty, rejoin } from "./actions.js";
import { addGuest } from "./entering.js";
import { guestsHere, onThisDevice } from "./guests.js";
import { resultLines } from "./sentences.js";

const MOST_ON_A_DEVICE = 3;

/** @param {Party} party */
export function devicePanel(party) {
  const guests = onThisDevice(party);
  /** @param {GuestHere} guest */
  const row = (guest) =>
    h(
      "li",
      { key: guest.player },
      h(
        "span.who",
        null,
        h("b", null, h("bdi", null, guest.name)),
        resultLines(party, guest).map((line) => h("small", null, line)),
        guest.hasLeft && h("small", null, t("tag.away")),
      ),
      guest.hasLeft && party.status !== "over" && button(t("join.join"), () => rejoin(guest)),
    );
  return h("section.panel.sharing", null, h("h2", null, t("device.everyone")), h("ul", null, guests.map(row)));
}

/** While there is a heat to come. @param {Party} party */
export function addingForm({ own, company, status, heat, heats, classroom, guests }) {
  if (!own || company.length + 1 >= MOST_ON_A_DEVICE || status === "over" || heat === heats) return null;
  return h(
    "details.panel.adding",
    { key: `adding ${company.length}` },
    h("summary", null, t("device.add")),
    h("p", null, t("party.device.hint")),
    h(
      "form.inline",
      { onsubmit: submitted(({ name = `#${guests}` }) => addGuest(name)) },
      !classroom && textField(t("device.name"), { name: "name", required: true, autocomplete: "off" }),
      h("button.button", null, t("device.confirm")),
    ),
  );
}

/** In a sheet that asks who. @param {string} name @param {() => void} act */
export const oneOfSeveral = (name, act) =>
  h(
    "button.button",
    {
      onclick() {
        closeSheet();
        act();
      },
    },
    h("bdi", null, name),
  );

/** A handler that asks first, and on a shared device who. @param {Party} party */
export function leaves(party) {
  const [guests, warning] = [guestsHere(party), t("party.leave.warning")];
  const act = () => leaveParty(party);
  if (guests.length < 2) return confirms(t("party.leave"), warning, t("party.leave"), act);
  const more = guests.map((guest) => oneOfSeveral(guest.name, () => leaveAlone(guest)));
  const [title, label] = [t("device.who_leaves"), t("device.everyone")];
  return opens({ name: "confirm", title, warning, label, act, more });
}
