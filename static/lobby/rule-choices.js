// The rules that the host chooses, drawn from the catalogue. Everyone else sees the same, switched off.

import { h } from "../lib/dom.js";
import { explain } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { send } from "../room/connection.js";
import { may } from "../store/queries.js";
import { clashIn, completed, defaultsFor, ruleNamed, summary } from "../store/rules.js";
import { remember, without } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { card } from "../ui/cards.js";
import { chips, field, toggle } from "../ui/controls.js";

/** @type {Record<string, string[]>} */
const DECK_ART = {
  classic: ["blue-7", "red-skip"],
  flip: ["yellow-flip", "teal-draw5"],
  knockout: ["green-discardall", "wild-draw10"],
};

/** @param {Room} room @returns {Chosen} */
export const chosenIn = (room) =>
  state.sentRules ?? Object.fromEntries(room.chosen.map((name) => [name, room.rules[name]]));

/** @param {Chosen} chosen @param {string} changed */
export function propose(chosen, changed) {
  if (clashIn(chosen)) return loadPart("clash").then(() => set({ clashing: { chosen, changed } }));
  set({ sentRules: chosen, clashing: null });
  send({ type: "rules", rules: chosen }, (refusal) => {
    if (state.sentRules === chosen) set({ sentRules: null });
    if (!refusal) remember({ chosen });
    explain(refusal);
  });
}

/** Whatever else the host chose stays, unless this rule gives it another meaning.
 * @param {Room} room @param {Rule} rule @param {Value} value */
export function choose(room, { name, implies }, value) {
  const before = chosenIn(room);
  const implied = Object.keys({ ...implies[`${before[name]}`], ...implies[`${value}`] });
  const others = [name, ...implied].reduce(without, before);
  propose(value === defaultsFor(others)[name] ? others : { ...others, [name]: value }, name);
}

/** @param {Room} room */
const shownRules = (room) => (state.sentRules ? completed(state.sentRules) : room.rules);

/** @param {View} view */
export function deckChoices(view) {
  const { room } = view;
  const [shown, disabled] = [shownRules(room), !may(view, "rules")];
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
  return h(".decks", { role: "radiogroup", "aria-label": t("rule.deck") }, ruleNamed("deck").values.map(deckChoice));
}

/** With no room to send them to, the choices stay in `state.sentRules`.
 * @param {View} view @param {string[]} [barred] rules that are not offered, even in a preset
 * @param {string[]} [elsewhere] rules that have controls of their own */
export function ruleChoices(view, barred = [], elsewhere = []) {
  const { room } = view;
  const shown = shownRules(room);
  const disabled = !may(view, "rules");

  const stacking = ruleNamed("stacking");
  const [never, least] = stacking.values;
  const usual = defaultsFor(shown).stacking;
  const whenOn = usual === never ? least : usual;
  const isSaidAbove = ["deck", ...([never, whenOn].includes(shown.stacking) ? ["stacking"] : [])];
  return [
    deckChoices(view),
    field(
      t("lobby.stacking"),
      t("lobby.stacking.hint"),
      toggle(shown.stacking !== never, (on) => choose(room, stacking, on ? whenOn : never), {
        name: "stack",
        disabled,
      }),
    ),
    chips(summary(shown, isSaidAbove)),
    state.parts.clash?.clashNote(),
    !disabled &&
      h(
        "details.ready-made",
        { ontoggle: () => loadPart("moreRules") },
        h("summary", null, t("preset.title")),
        state.parts.moreRules?.presets(room, barred),
      ),
    h(
      "details",
      {
        ontoggle: (/** @type {{target: HTMLDetailsElement}} */ { target }) => set({ moreRules: target.open }),
      },
      h("summary", null, t("lobby.more")),
      state.moreRules && state.parts.moreRules?.moreRules(view, shown, ["deck", ...barred, ...elsewhere]),
    ),
  ];
}
