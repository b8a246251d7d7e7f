// The organiser's part of a party's page.

import { h, submitted } from "../lib/dom.js";
import { address } from "../lib/site.js";
import { invitation, linkBox, qrCode } from "../lobby/invitation/invitation.js";
import { spreadsheetQuery } from "../store/spreadsheet.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import {
  button,
  confirms,
  doorChoice,
  field,
  iconButton,
  mainButton,
  nameField,
  notReady,
  textField,
  toggle,
} from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { commands, editName, offerRole, relaxes, rename } from "./actions.js";
import { joinParty } from "./entering.js";
import { lengthChoice } from "./length.js";
import { endWarning } from "./sentences.js";

const LEAST_GUESTS = 4;
// A quick tunnel carries 200 requests at once. Each phone holds one, and takes several while it loads the page.
const [TUNNEL_REQUESTS, MANY_FOR_A_TUNNEL] = [200, 150];

/** @param {PartyRow} row */
const guestForm = ({ player, name, relaxed = false }) => [
  h(
    "form.inline",
    { onsubmit: submitted((typed) => rename(player, typed.name)) },
    textField(t("device.name"), { name: "name", value: name, required: true, autocomplete: "off" }),
    h("button.button", null, t("save")),
    iconButton("close", t("cancel"), () => editName()),
  ),
  field(t("player.relaxed"), t("player.relaxed.hint"), toggle(relaxed, relaxes(player, !relaxed))),
];

/** @param {Party} party @returns {(row: PartyRow) => Child[]} */
export const guestControls = (party) => (row) => {
  if (row.player === state.party.renaming?.player && !row.forgotten) return guestForm(row);
  const label = t("player.remove", row);
  const closes = party.status !== "gathering" && !party.locked;
  const warning = `${t("party.remove.warning")} ${closes ? t("party.remove.closes") : ""}`;
  const removes = confirms(label, warning, label, commands({ type: "remove", player: row.player }));
  return [
    !row.forgotten && iconButton("pen", t("party.rename", row), () => editName(row.player)),
    party.status !== "over" && iconButton("close", label, removes),
  ];
};

/** @param {Party} party */
export const invitationPanel = (party) => party.status !== "over" && h("section.panel", null, invitation(party));

/** @param {Party} party */
export function tunnelWarning({ guests, status }) {
  const isQuickTunnel = state.address?.fleeting && state.address.reach === "anyone";
  const isNear = isQuickTunnel && guests >= MANY_FOR_A_TUNNEL && status !== "over";
  return isNear && h("p.panel", { role: "status" }, t("party.tunnel", { count: TUNNEL_REQUESTS }));
}

/** @param {Party} party */
const length = ({ minutes, heats, finalists }) =>
  minutes &&
  lengthChoice(minutes, t("party.plan", { count: heats, finalists }), (chosen) =>
    commands({ type: "set_party", minutes: chosen })(),
  );

/** @param {Party} party */
export function controls(party) {
  const { code, status } = party;
  const { roleLink } = state.party;
  const isRunning = status !== "gathering" && status !== "over";
  const skips = confirms(t("party.final"), t("party.final.warning"), t("party.final"), commands({ type: "final" }));
  const ends = confirms(t("party.end"), endWarning(party), t("party.end"), commands({ type: "end" }));
  const deletes = confirms(t("party.delete"), t("party.delete.warning"), t("delete"), commands({ type: "delete" }));
  const locks = (/** @type {string} */ door) => commands({ type: "lock", locked: door === "asked" })();
  const csv = {
    href: address(`/api/parties/${code}/standings.csv?${spreadsheetQuery()}`),
    download: `lastcard-party-${code}.csv`,
  };
  return h(
    "section.panel.organising",
    null,
    h("h2", null, t("party.organising")),
    status === "gathering" && length(party),
    !party.own &&
      status !== "over" &&
      h(
        "form.inline",
        { onsubmit: submitted(({ name }) => joinParty(name)) },
        !party.classroom && nameField(),
        h("button.button", null, t("party.play_too")),
      ),
    status !== "over" && doorChoice(["link", "asked"], party.locked ? "asked" : "link", locks),
    h(
      ".buttons",
      null,
      isRunning && party.heat < party.heats && button(t("party.final"), skips, "next"),
      h("a.button", { href: address(`/r/${code}/tv`), target: "_blank" }, icon("screen"), t("menu.big_screen")),
      status !== "gathering" && h("a.button", csv, icon("download"), t("party.csv")),
      status !== "over" && button(t("party.move_role"), offerRole, "phone"),
      isRunning && button(t("party.end"), ends, "close"),
      button(t("party.delete"), deletes, "close"),
    ),
    roleLink &&
      h(".column", { role: "status" }, h("p", null, t("party.move_role.hint")), qrCode(roleLink), linkBox(roleLink)),
  );
}

/** What moves the party on. @param {Party} party */
export function nextStep({ status, standings, heat, next_at, paused }) {
  if (status === "over") {
    const again = t("scores.again");
    return [mainButton(again, confirms(again, t("party.again.warning"), again, commands({ type: "again" })))];
  }
  if (paused) return [mainButton(t("pause.resume"), commands({ type: "resume" }))];
  if (status !== "gathering")
    return [
      button(t("pause.pause"), commands({ type: "pause" }), "pause"),
      next_at && mainButton(t("party.end_break"), commands({ type: "next", heat })),
    ];
  const areTooFew = standings.filter(({ missing }) => !missing).length < LEAST_GUESTS;
  return [
    areTooFew && h("p.note", null, t("party.needs", { count: LEAST_GUESTS })),
    mainButton(t("lobby.start"), commands({ type: "start" }), notReady(areTooFew)),
  ];
}
