// The organiser's part of a party's page.

import { h, submitted } from "../lib/dom.js";
import { address } from "../lib/site.js";
import { invitation, linkBox, qrCode } from "../lobby/invitation/invitation.js";
import { state } from "../store/store.js";
import { language, t } from "../store/words.js";
import { questionFor } from "../ui/askers.js";
import { button, confirms, doorChoice, iconButton, mainButton, nameField, textField } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { commands, editName, offerRole, rename, vouch } from "./actions.js";
import { joinParty } from "./entering.js";
import { namesById } from "./standings.js";

const LEAST_GUESTS = 4;

/** @param {PartyRow} row */
const renameForm = ({ player, name }) =>
  h(
    "form.inline",
    { onsubmit: submitted((typed) => rename(player, typed.name)) },
    textField(t("device.name"), { name: "name", value: name, required: true, autocomplete: "off" }),
    h("button.button", null, t("save")),
    iconButton("close", t("cancel"), () => editName()),
  );

/** @param {Party} party @returns {(row: PartyRow) => Child[]} */
export const guestControls = (party) => (row) => {
  if (row.player === state.party.renaming && !row.forgotten) return [renameForm(row)];
  const label = t("player.remove", row);
  const closes = party.status !== "gathering" && !party.locked;
  const warning = `${t("party.remove.warning")} ${closes ? t("party.remove.closes") : ""}`;
  const removes = confirms(label, warning, label, commands({ type: "remove", player: row.player }));
  return [
    !row.forgotten && iconButton("pen", t("party.rename", row), () => editName(row.player)),
    party.status !== "over" && iconButton("close", label, removes),
  ];
};

/** One for each who waits. Those that need a closer look come first, and rivals together. @param {Party} party */
function questions(party) {
  const { knocks = [], askers = [], undisputed = [] } = party;
  const names = namesById(party);
  const rank = (/** @type {{number: number, player?: string}} */ { number, player }) =>
    undisputed.includes(number) ? Number.MAX_SAFE_INTEGER : Number(player?.slice(1) ?? 0);
  const all = [...knocks, ...askers].sort((a, b) => rank(a) - rank(b));
  return all.map((one) => questionFor(one, { all, seatName: names.get(one.player ?? ""), mayLetIn: true }, vouch));
}

/** One tap for all who need no closer look. @param {Party} party */
function manyAtOnce(party) {
  const { knocks = [], askers = [], undisputed = [] } = party;
  if (undisputed.length < 2) return null;
  const [first] = [...knocks, ...askers].filter(({ number }) => undisputed.includes(number));
  const name = "name" in first ? first.name : namesById(party).get(first.player);
  const text = `${t("party.at_door", { name })} ${t("party.more", { count: undisputed.length - 1 })}`;
  const letIn = () => vouch({ knocks: undisputed, allow: true });
  return h(
    ".knock",
    { key: "many", "data-door": true },
    h("b", null, text),
    h(".buttons", null, button(t("party.let_all_in", { count: undisputed.length }), letIn, "check")),
  );
}

/** For any page but the party's own, so that an organiser who plays can answer at their table. */
export function doorQuestion() {
  const party = state.party.heard.organiser;
  return party && state.screen.name !== "party" && (manyAtOnce(party) ?? questions(party)[0]);
}

/** @param {Party} party */
export function doorPanel(party) {
  const each = questions(party);
  return each.length > 0 && h("section.at-door", { key: "door" }, manyAtOnce(party), h(".each", { key: "each" }, each));
}

/** @param {Party} party */
export const invitationPanel = (party) => party.status !== "over" && h("section.panel", null, invitation(party));

/** @param {Party} party */
export function controls(party) {
  const { code, status } = party;
  const { roleLink } = state.party;
  const ends = confirms(t("party.end"), t("party.end.warning"), t("party.end"), commands({ type: "end" }));
  const deletes = confirms(t("party.delete"), t("party.delete.warning"), t("delete"), commands({ type: "delete" }));
  const locks = (/** @type {string} */ door) => commands({ type: "lock", locked: door === "asked" })();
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
    status !== "over" && doorChoice(["link", "asked"], party.locked ? "asked" : "link", locks),
    h(
      ".buttons",
      null,
      h("a.button", { href: address(`/r/${code}/tv`), target: "_blank" }, icon("screen"), t("menu.big_screen")),
      status !== "gathering" && h("a.button", csv, icon("download"), t("party.csv")),
      status !== "over" && button(t("party.move_role"), offerRole, "phone"),
      status !== "over" && button(t("party.end"), ends, "close"),
      button(t("party.delete"), deletes, "close"),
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
