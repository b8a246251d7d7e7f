// The rules in words and pictures, from the catalogue.

import { h } from "../lib/dom.js";
import { catalogue, completed, deckOf, kindsIn, ruleNamed, summary } from "../store/rules.js";
import { faceOf, has, t } from "../store/words.js";
import { picture } from "../ui/cards.js";
import { chips } from "../ui/controls.js";
import { goalText } from "../ui/outcome.js";

/** @param {string} text @param {string[]} cards @param {Side} [side] */
const entry = (text, cards, side) =>
  h(
    "li",
    null,
    h(
      "span.pair",
      null,
      cards.map((name) => picture(name, side)),
    ),
    h("p", null, text),
  );

/** @param {string} title @param {Child[]} entries */
const part = (title, entries) => (entries.some(Boolean) ? [h("h3", null, title), h("ul.book", null, entries)] : []);

/** @param {Kind} kind */
function cardEntry({ face, side, draws, points, can_be_blocked }) {
  const { color, rank } = faceOf(face);
  const own = `book.card.${rank}${can_be_blocked ? ".blocked" : ""}`;
  const key = has(own) ? own : color === "wild" ? "book.card.wild_draw" : "book.card.draw";
  return entry(`${t(key, { count: draws })} (${t("points", { count: points })})`, [face], side);
}

/** A rule has words for its value, or for being on; with neither it has nothing to say.
 * @param {Rule} rule @param {Chosen} rules */
function ruleEntry({ name, example, default: usual }, rules) {
  const value = rules[name];
  const isOn = typeof value === "string" ? value !== usual : value;
  const key = [`book.${name}.${value}`, isOn ? `book.${name}` : ""].find(has);
  if (!key || (name === "catch_seconds" && !rules.catch_cards)) return null;
  const { kinds, has_zero } = deckOf(rules);
  /** @param {string} face */
  const isInDeck = (face, { rank } = faceOf(face)) =>
    rank.length > 1 ? kinds.some((kind) => faceOf(kind.face).rank === rank) : rank !== "0" || has_zero;
  const plain = has(`${key}.no_zero`) && !has_zero ? `${key}.no_zero` : key;
  return entry(
    t(plain, { count: value, ...catalogue.numbers }),
    example.filter((face) => isInDeck(face)),
  );
}

/** @param {Rules} rules */
export function rulebook(rules) {
  const kinds = kindsIn(rules);
  const dark = kinds.filter(({ side }) => side === "dark");
  /** @param {string[]} groups */
  const entries = (...groups) =>
    catalogue.rules
      .filter(({ name, group }) => groups.includes(group) && name !== "opening")
      .map((rule) => ruleEntry(rule, rules));
  const start = [ruleEntry(ruleNamed("opening"), rules), entry(t("book.match"), ["red-7", "blue-7"])];
  return [
    chips(summary(rules)),
    h("p", null, t("book.goal")),
    ...part(t("book.turn"), [...start, ...entries("turn", "calling")]),
    ...part(t("book.house"), entries("penalties", "cards", "ending", "table")),
    ...part(
      dark.length ? t("book.light") : t("book.cards"),
      kinds.filter(({ side }) => side === "light").map(cardEntry),
    ),
    ...part(t("book.dark"), [...dark.map(cardEntry), dark.length > 0 && entry(t("book.backs"), ["purple-8"])]),
    h("h3", null, t("scores.title")),
    h("p", null, t(`book.score.${rules.scoring}`), " ", t("book.number_points")),
    h("p", null, goalText({ scoring: rules.scoring, target: rules.target_score }) || t("book.one_round")),
    h("p", null, t("book.keys")),
  ];
}

/** The least that a newcomer needs, on the usual rules. */
export function howToPlay() {
  const rules = completed({});
  return h(
    "ul.book",
    null,
    entry(t("book.goal"), ["green-1"]),
    entry(t("book.match"), ["red-7", "blue-7"]),
    ...["draw_limit", "catch_cards"].map((name) => ruleEntry(ruleNamed(name), rules)),
    entry(t("book.more"), ["yellow-skip", "red-draw2"]),
  );
}
