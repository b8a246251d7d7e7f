// The rules that the host chooses, drawn from the catalogue. Everyone else sees the same, switched off.

import { card } from "../art/cards.js";
import { h, submitted } from "../base/dom.js";
import { explain, send } from "../flow/room.js";
import { recall, remember, without } from "../state/memory.js";
import { catalogue, clashIn, completed, defaultsFor, ruleNamed, summary, valueText } from "../state/rules.js";
import { isHost, notify, set, state } from "../state/state.js";
import { refusalText, t } from "../state/words.js";
import { button, chips, field, iconButton, select, textField, toggle } from "./controls.js";

/** @type {Record<string, string[]>} */
const DECK_ART = {
  classic: ["blue-7", "red-skip"],
  flip: ["yellow-flip", "teal-draw5"],
  knockout: ["green-discardall", "wild-draw10"],
};

/** @param {Room} room @returns {Chosen} */
const chosenIn = (room) => state.sentRules ?? Object.fromEntries(room.chosen.map((name) => [name, room.rules[name]]));

/** @param {Chosen} chosen @param {string} changed */
function propose(chosen, changed) {
  if (clashIn(chosen)) return set({ clashing: { chosen, changed } });
  set({ sentRules: chosen, clashing: null });
  send({ type: "rules", rules: chosen }, (refusal) => {
    if (state.sentRules === chosen) set({ sentRules: null });
    if (!refusal) remember({ chosen });
    explain(refusal);
  });
}

/** Whatever else the host chose stays, unless this rule gives it another meaning.
 * @param {Room} room @param {Rule} rule @param {Value} value */
function choose(room, { name, implies }, value) {
  const before = chosenIn(room);
  const implied = Object.keys({ ...implies[`${before[name]}`], ...implies[`${value}`] });
  const others = [name, ...implied].reduce(without, before);
  propose(value === defaultsFor(others)[name] ? others : { ...others, [name]: value }, name);
}

/** Says why two rules do not go together, and offers to drop the other. */
function clashNote() {
  const { chosen = {}, changed = "" } = state.clashing ?? {};
  const clash = state.clashing && clashIn(chosen);
  if (!clash) return null;
  const ways = Object.keys(clash.when).filter((name) => name !== changed && name in chosen);
  /** @param {string} name */
  function way(name) {
    const rest = without(chosen, name);
    const label = t("clash.way", {
      name: t(`rule.${name}`),
      value: valueText(ruleNamed(name), defaultsFor(rest)[name]),
    });
    return button(label, () => propose(rest, changed), "check", { "data-focus": true });
  }
  return h(
    ".clash",
    { role: "alertdialog", "aria-label": refusalText(clash.why) },
    h("p", null, refusalText(clash.why)),
    h(
      ".buttons",
      null,
      ways.map(way),
      button(t("cancel"), () => set({ clashing: null })),
    ),
  );
}

/** @param {Room} room @param {string} label @param {Chosen} rules */
function preset(room, label, rules) {
  const { deck, seats } = chosenIn(room);
  const kept = { ...(seats && { seats }), ...(deck && Object.keys(rules).length && { deck }) };
  const chosen = { ...kept, ...rules };
  const isOn = JSON.stringify(completed(chosen)) === JSON.stringify(completed(chosenIn(room)));
  return h("button.preset", { key: label, "aria-pressed": isOn, onclick: () => propose(chosen, "") }, label);
}

/** @param {Room} room */
function savedRules(room) {
  const save = submitted(({ preset: typed }, form) => {
    if (!typed.trim()) return;
    remember({ presets: { ...recall().presets, [typed.trim()]: { deck: room.rules.deck, ...chosenIn(room) } } });
    form.reset();
    notify(t("preset.saved"));
  });
  /** @param {string} name */
  const drops = (name) => () => {
    remember({ presets: without(recall().presets, name) });
    set();
  };
  return [
    h(
      "form.inline",
      { onsubmit: save },
      textField(t("preset.name"), { name: "preset", required: true, maxlength: 40 }),
      h("button.button", null, t("save")),
    ),
    ...Object.keys(recall().presets).map((name) =>
      h(
        ".row",
        { key: name },
        h("span.who", null, name),
        iconButton("close", t("player.remove", { name }), drops(name)),
      ),
    ),
  ];
}

/** @param {View} view */
export function ruleChoices(view) {
  const { room } = view;
  const shown = state.sentRules ? completed(state.sentRules) : room.rules;
  const disabled = !isHost(view);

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
    return field(t(`rule.${rule.name}`), t(`rule.${rule.name}.hint`), input);
  }

  /** @param {Value} deck */
  const deckChoice = (deck) =>
    h(
      "label.deck",
      { "data-deck": deck, "data-chosen": shown.deck === deck },
      h("input", {
        type: "radio",
        name: "deck",
        value: deck,
        checked: shown.deck === deck,
        disabled,
        onchange: () => choose(room, ruleNamed("deck"), deck),
      }),
      h(
        "span.pair",
        null,
        (DECK_ART[`${deck}`] ?? DECK_ART.classic).map((name) => card(name)),
      ),
      h("b", null, t(`deck.${deck}`)),
      h("small", null, t(`deck.${deck}.hint`)),
    );

  const more = catalogue.rules.filter(({ name }) => name !== "deck");
  const stacking = ruleNamed("stacking");
  const [never, least] = stacking.values;
  const usual = defaultsFor(shown).stacking;
  return [
    h(".decks", { role: "radiogroup", "aria-label": t("rule.deck") }, ruleNamed("deck").values.map(deckChoice)),
    field(
      t("lobby.stacking"),
      t("lobby.stacking.hint"),
      toggle(shown.stacking !== never, (on) => choose(room, stacking, !on ? never : usual === never ? least : usual), {
        name: "stack",
        disabled,
      }),
    ),
    !disabled &&
      h(
        ".presets",
        { role: "group", "aria-label": t("preset.title") },
        catalogue.presets.map(({ name, rules }) => preset(room, t(`preset.${name}`), rules)),
        Object.entries(recall().presets).map(([name, rules]) => preset(room, name, rules)),
      ),
    chips(summary(shown)),
    clashNote(),
    h(
      "details",
      { ontoggle: (/** @type {{target: HTMLDetailsElement}} */ { target }) => set({ moreRules: target.open }) },
      h("summary", null, t("lobby.more")),
      state.moreRules &&
        [...new Set(["game", ...more.map((rule) => rule.group)])].flatMap((group) => [
          h("h3", null, t(`group.${group}`)),
          ...more.filter((rule) => rule.group === group).map(control),
        ]),
      state.moreRules && !disabled && savedRules(room),
    ),
  ];
}
