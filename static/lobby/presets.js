// The ready-made sets of rules, and those that the host has saved.

import { h } from "../lib/dom.js";
import { catalogue, clashIn, completed, ruleText, summary } from "../store/rules.js";
import { recall, without } from "../store/storage.js";
import { notify } from "../store/store.js";
import { t } from "../store/words.js";
import { choice } from "../ui/choice.js";
import { chosenIn, propose } from "./rule-choices.js";

/** What the host has chosen by hand: all but the rules of a preset that is on. @param {Chosen} chosen */
export function ownChoices(chosen) {
  const isOn = (/** @type {Chosen} */ rules) => Object.keys(rules).every((name) => chosen[name] === rules[name]);
  return catalogue.presets.flatMap(({ rules }) => (isOn(rules) ? Object.keys(rules) : [])).reduce(without, chosen);
}

/** A preset adds to the host's own choices, and says so if it changes any.
 * @param {Room} room @param {Chosen} rules @param {boolean} isWhole it sets all but the seats */
export function presetFor(room, rules, isWhole) {
  const own = ownChoices(chosenIn(room));
  const chosen = { ...(isWhole ? own.seats && { seats: own.seats } : own), ...rules };
  const after = completed(chosen);
  function apply() {
    const changes = Object.keys(own)
      .filter((name) => own[name] !== after[name])
      .map((name) => ruleText(name, after[name]));
    propose(chosen, "");
    notify(changes.length && !clashIn(chosen) ? t("preset.changed", { rules: changes.join(" · ") }) : "");
  }
  return { apply, isOn: JSON.stringify(after) === JSON.stringify(completed(chosenIn(room))) };
}

/** @param {Room} room @param {string[]} barred rules that no preset may set */
export function presets(room, barred) {
  const given = catalogue.presets.map(({ name, rules }) => ({
    label: t(`preset.${name}`),
    hint: t(`preset.${name}.hint`),
    rules,
    isWhole: !Object.keys(rules).length,
  }));
  const saved = Object.entries(recall().presets).map(([name, rules]) => ({
    label: given.some(({ label }) => label === name) ? t("preset.own", { name }) : name,
    hint: summary(completed(rules)).join(" · "),
    rules,
    isWhole: true,
  }));
  return h(
    ".choices.presets",
    null,
    [...given, ...saved].map(({ label, hint, rules, isWhole }, index) => {
      const { apply, isOn } = presetFor(room, rules, isWhole);
      const fits = !barred.some((name) => name in rules);
      return fits && choice(`preset-${index}`, label, hint, apply, undefined, { "aria-pressed": isOn });
    }),
  );
}
