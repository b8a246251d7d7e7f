// All that makes a round easier for a child: a head start, relaxed play, and simpler rules.

import { h } from "../lib/dom.js";
import { ownChoices, presetFor } from "../lobby/presets.js";
import { chosenIn, propose } from "../lobby/rule-choices.js";
import { send } from "../room/connection.js";
import { relaxButton } from "../room/relaxed.js";
import { company, coverSwitch, personChoice } from "../shared-device/sheets.js";
import { isShared, may, present } from "../store/queries.js";
import { catalogue } from "../store/rules.js";
import { set } from "../store/store.js";
import { t } from "../store/words.js";
import { field, select, toggle } from "../ui/controls.js";

/** @param {Player} child */
function fromTheHost({ id, head_start, relaxed }) {
  const change = (/** @type {string} */ name) => (/** @type {Value} */ value) =>
    send({ type: "set_player", player: id, [name]: value });
  const sizes = [...Array(catalogue.numbers.head_start + 1).keys()];
  const label = (/** @type {number} */ count) => (count ? t("cards", { count }) : t("off"));
  return [
    field(t("player.head_start"), t("player.head_start.hint"), select(sizes, label, head_start, change("head_start"))),
    field(t("player.relaxed"), t("player.relaxed.hint"), toggle(relaxed, change("relaxed"))),
  ];
}

/** @param {Player} child @param {View} view */
const byAsking = (child, view) => [
  child.relaxed
    ? h("p", { role: "status" }, t("event.relaxed", child))
    : relaxButton(view, child) &&
      h(".column", null, relaxButton(view, child), h("small", null, t("player.relaxed.hint"))),
  may(view, "sit_out") && h("p", null, t("child.ask_host")),
];

/** @param {Room} room */
function simplerRules(room) {
  const { rules = {} } = catalogue.presets.find(({ name }) => name === "little_ones") ?? {};
  const { apply, isOn } = presetFor(room, rules, false);
  const change = isOn ? () => propose(ownChoices(chosenIn(room)), "") : apply;
  return field(t("child.rules"), t("preset.little_ones.hint"), toggle(isOn, change));
}

/** Whoever opens it is seldom the child. @param {View} view @param {string} [chosen] the child's id */
export function childHelpSheet(view, chosen) {
  const decides = may(view, "set_player");
  const people = decides ? present(view.room).filter(({ bot }) => !bot) : company(view);
  const owner = view.here?.[0] ?? view.you; // on a shared device, `you` changes with the turn
  const child = people.find(({ id }) => id === chosen) ?? people.find(({ id }) => id !== owner) ?? people[0];
  if (!child) return [];
  return [
    people.length > 1 &&
      personChoice(t("child.who"), "child", people, child.id, (player) => set({ sheet: { name: "child", player } })),
    ...(decides ? fromTheHost(child) : byAsking(child, view)),
    isShared(view) && coverSwitch(),
    may(view, "rules") ? simplerRules(view.room) : decides && h("p", null, t("child.later")),
  ];
}
