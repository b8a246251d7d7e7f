// The organiser's part of a party's page.

import { h, submitted } from "../lib/dom.js";
import { address } from "../lib/site.js";
import { invitation, linkBox, qrCode } from "../lobby/invitation/invitation.js";
import { state } from "../store/store.js";
import { language, t } from "../store/words.js";
import { button, confirms, iconButton, mainButton, nameField } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { commands, joinParty, offerRole } from "./actions.js";

const LEAST_GUESTS = 4;

/** @param {Party} party @returns {(row: PartyRow) => Child} */
export const remover = (party) => (row) => {
  const label = t("player.remove", row);
  const removes = confirms(label, t("party.remove.warning"), label, commands({ type: "remove", player: row.player }));
  return party.status !== "over" && iconButton("close", label, removes);
};

/** @param {Party} party */
export const invitationPanel = (party) => party.status !== "over" && h("section.panel", null, invitation(party));

/** @param {Party} party */
export function controls(party) {
  const { code, status } = party;
  const { roleLink } = state.party;
  const ends = confirms(t("party.end"), t("party.end.warning"), t("party.end"), commands({ type: "end" }));
  const csv = {
    href: address(`/api/parties/${code}/standings.csv?language=${language()}`),
    download: `lastcard-party-${code}.csv`,
  };
  return h(
    "section.panel.organising",
    null,
    h("h2", null, t("party.organising")),
    !state.party.heard.guest &&
      status !== "over" &&
      h(
        "form.inline",
        { onsubmit: submitted(({ name }) => joinParty(name)) },
        nameField(),
        h("button.button", null, t("party.play_too")),
      ),
    h(
      ".buttons",
      null,
      h("a.button", { href: address(`/r/${code}/tv`), target: "_blank" }, icon("screen"), t("menu.big_screen")),
      status !== "gathering" && h("a.button", csv, icon("download"), t("party.csv")),
      status !== "over" && button(t("party.move_role"), offerRole, "phone"),
      status !== "over" && button(t("party.end"), ends, "close"),
    ),
    roleLink &&
      h(".column", { role: "status" }, h("p", null, t("party.move_role.hint")), qrCode(roleLink), linkBox(roleLink)),
  );
}

/** What moves the party on. @param {Party} party */
export function nextStep({ status, guests, heat, next_at }) {
  if (status === "break") return [next_at && mainButton(t("party.end_break"), commands({ type: "next", heat }))];
  if (status !== "gathering") return [];
  return [
    guests < LEAST_GUESTS && h("p.note", null, t("party.needs", { count: LEAST_GUESTS })),
    mainButton(t("lobby.start"), commands({ type: "start" }), { "data-calm": guests < LEAST_GUESTS }),
  ];
}
