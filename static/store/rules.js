// The server's catalogue of rules, and what follows from it. The page has no rule or default of its own.

import { recall } from "./storage.js";
import { has, t } from "./words.js";

/** @type {Catalogue} */
export const catalogue = { rules: [], presets: [], decks: [], numbers: {} };

/** @param {Chosen} chosen */
export function deckOf(chosen) {
  const named = (/** @type {string} */ name) => chosen[name] ?? ruleNamed(name).default;
  return (
    catalogue.decks.find(({ deck, edition }) => deck === named("deck") && edition === named("edition")) ??
    catalogue.decks[0]
  );
}

/** @param {string} name */
export const ruleNamed = (name) => /** @type {Rule} */ (catalogue.rules.find((rule) => rule.name === name));

/** What each rule is unless it is chosen. @param {Chosen} chosen @returns {Chosen} */
export const defaultsFor = (chosen) =>
  Object.assign(
    Object.fromEntries(catalogue.rules.map((rule) => [rule.name, rule.default])),
    deckOf(chosen).defaults,
    ...catalogue.rules.map((rule) => rule.implies[`${chosen[rule.name]}`]),
  );

/** @param {Chosen} chosen @returns {Chosen} */
export const completed = (chosen) => ({ ...defaultsFor(chosen), ...chosen });

/** The fewest choices that give these rules. @param {Chosen} rules @returns {Chosen} */
function differences(rules) {
  const usual = defaultsFor(rules);
  return Object.fromEntries(Object.entries(rules).filter(([name, value]) => name in usual && value !== usual[name]));
}

/** @param {Chosen} chosen */
export function clashIn(chosen) {
  const rules = completed(chosen);
  return catalogue.rules
    .flatMap((rule) => rule.clashes)
    .find(({ when }) => Object.entries(when).every(([name, values]) => values.includes(rules[name])));
}

export const rememberedRules = () => recall().chosen ?? differences(recall().rules);

/** The cards of a game, but for its numbers. @param {Chosen} rules */
export const kindsIn = (rules) => [
  ...deckOf(rules).kinds,
  ...catalogue.rules.flatMap((rule) => rule.adds[`${rules[rule.name]}`] ?? []),
];

// Named here, or their words would load late with any part that happens to name one.
const UNITS = ["cards", "points", "minutes", "seconds"];

/** @param {Rule} rule @param {Value} value */
export function valueText({ name, unit }, value) {
  if (typeof value === "boolean") return t(value ? "on" : "off");
  if (has(`rule.${name}.${value}`)) return t(`rule.${name}.${value}`);
  return unit && UNITS.includes(unit) ? t(unit, { count: value }) : `${value}`;
}

/** @param {string} name @param {Value} value */
export const ruleText = (name, value) =>
  t("labelled", {
    label: t(`rule.${name}`),
    value: name === "deck" ? t(`deck.${value}`) : valueText(ruleNamed(name), value),
  });

/** Whatever is not as usual, in a few words each. @param {Chosen} rules @param {string[]} [leftOut] */
export const summary = (rules, leftOut = []) => [
  ...(rules.deck === ruleNamed("deck").default || leftOut.includes("deck") ? [] : [t(`deck.${rules.deck}`)]),
  ...Object.entries(differences(rules))
    .filter(([name]) => !["deck", "seats", ...leftOut].includes(name))
    .map(([name, value]) => (value === true ? t(`rule.${name}`) : ruleText(name, value))),
];

export const mostSeats = () => Math.max(...ruleNamed("seats").values.map(Number));
