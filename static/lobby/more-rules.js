// Under "More rules": every rule with its hint, and the host's saved sets.

import { h, submitted } from "../lib/dom.js";
import { may } from "../store/queries.js";
import { catalogue, valueText } from "../store/rules.js";
import { recall, remember, without } from "../store/storage.js";
import { notify } from "../store/store.js";
import { t } from "../store/words.js";
import { field, iconButton, select, textField, toggle } from "../ui/controls.js";
import { choose, chosenIn } from "./rule-choices.js";

/** @param {Room} room */
function savedRules(room) {
  const save = submitted(({ preset: typed }, form) => {
    if (!typed.trim()) return;
    remember({ presets: { ...recall().presets, [typed.trim()]: { deck: room.rules.deck, ...chosenIn(room) } } });
    form.reset();
    notify(t("own_preset.saved"));
  });
  /** @param {string} name */
  const drops = (name) => () => {
    remember({ presets: without(recall().presets, name) });
  };
  return [
    h(
      "form.inline",
      { onsubmit: save },
      textField(t("own_preset.name"), { name: "preset", required: true, maxlength: 40 }),
      h("button.button", null, t("save")),
    ),
    ...Object.keys(recall().presets).map((name) =>
      h(".row", { key: name }, h("span.who", null, name), iconButton("close", `${t("delete")}: ${name}`, drops(name))),
    ),
  ];
}

/** @param {View} view @param {Chosen} shown @param {string[]} leftOut */
export function moreRules(view, shown, leftOut) {
  const [{ room }, disabled] = [view, !may(view, "rules")];
  // The door adds seats. Only a club's regulars come in without it, and may be more than the seats.
  const more = catalogue.rules.filter(({ name }) => !leftOut.includes(name) && (name !== "seats" || room.keep));

  /** @param {Rule} rule */
  function control(rule) {
    const [value, props] = [shown[rule.name], { name: rule.name, disabled }];
    const change = (/** @type {Value} */ wanted) => choose(room, rule, wanted);
    const label = (/** @type {Value} */ one) =>
      rule.unit === "points" && shown.scoring === "wins" && one
        ? t("rounds_won", { count: one })
        : valueText(rule, one);
    const input =
      typeof value === "boolean"
        ? toggle(value, change, props)
        : select([...new Set([...rule.values, value])], label, value, change, props);
    return field(t(`rule.${rule.name}`), t(`rule_hint.${rule.name}`), input);
  }

  return [
    ...[...new Set(["game", ...more.map((rule) => rule.group)])].flatMap((group) => [
      h("h3", null, t(`group.${group}`)),
      ...more.filter((rule) => rule.group === group).map(control),
    ]),
    ...(disabled ? [] : savedRules(room)),
  ];
}

export { presets } from "./presets.js";
