// The page on which a party is made.

import { loading } from "../home/door.js";
import { h, submitted } from "../lib/dom.js";
import { ruleChoices } from "../lobby/rule-choices.js";
import { codeOf, persist, request } from "../net/api.js";
import { homeButton } from "../room/bars.js";
import { completed, ruleNamed, valueText } from "../store/rules.js";
import { without } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { language, t } from "../store/words.js";
import { field, footer, passwordField, select, textField, toggle } from "../ui/controls.js";
import { verdictPanel } from "../ui/verdict.js";
import { createParty } from "./actions.js";
import { lengthChoice } from "./length.js";

const NOT_AT_A_PARTY = ["teams", "target_score", "scoring", "seats", "shuffle_seats"];
const WORKED_OUT = 0;

/** @type {Promise<PartyTerms>} */
const asked = persist(
  () => request("/parties"),
  () => true,
);
asked.then((terms) => {
  const numbers = { ...terms.clocks, round_minutes: WORKED_OUT, minutes: terms.minutes.usual };
  set({ partyDraft: { terms, numbers } });
}, codeOf);

/** @param {string} name @param {Value} value */
function setNumber(name, value) {
  const draft = state.partyDraft;
  if (draft) set({ partyDraft: { ...draft, numbers: { ...draft.numbers, [name]: Number(value) } } });
}

/** Called after each drawing: a preset's clocks go to the party's own controls. */
export function takeClocksOfPreset() {
  for (const name in state.partyDraft?.terms.clocks) {
    if (!state.sentRules || !(name in state.sentRules)) continue;
    setNumber(name, state.sentRules[name]);
    set({ sentRules: without(state.sentRules, name) });
  }
}

/** @param {string} name @param {string[]} words the keys of its label and its hint
 * @param {number[]} values @param {(value: number) => string} labelOf */
function choice(name, [label, hint], values, labelOf) {
  const chosen = state.partyDraft?.numbers[name] ?? WORKED_OUT;
  const offered = [...new Set([...values, chosen])].sort((a, b) => a - b);
  const change = (/** @type {number} */ value) => setNumber(name, value);
  return field(t(label), t(hint), select(offered, labelOf, chosen, change, { name }));
}

/** @param {PartyTerms} terms */
function finerChoices({ numbers, clocks }) {
  // With no room, the rules stay where they wait to be sent.
  const noRoom = /** @type {View} */ (
    /** @type {unknown} */ ({ room: { rules: completed({}), chosen: [] }, may: ["rules"] })
  );
  const byTheLength = t("party.choice.auto");
  return h(
    "details.panel",
    null,
    h("summary", null, t("party.choices")),
    ruleChoices(noRoom, NOT_AT_A_PARTY, Object.keys(clocks)),
    Object.entries(numbers).map(([name, { least, most }]) => {
      const values = [WORKED_OUT, ...Array.from({ length: most - least + 1 }, (_, index) => least + index)];
      return choice(
        name,
        [`party.choice.${name}`, `party.choice.${name}.hint`],
        values,
        (one) => `${one || byTheLength}`,
      );
    }),
    Object.keys(clocks).map((name) =>
      choice(name, [`rule.${name}`, `rule_hint.${name}`], ruleNamed(name).values.map(Number), (one) =>
        name === "round_minutes" && !one ? byTheLength : valueText(ruleNamed(name), one),
      ),
    ),
  );
}

export function partySetup() {
  if (!state.partyDraft) return loading();
  const { terms, numbers } = state.partyDraft;
  const create = submitted(({ title, password }) => {
    const { turn_seconds, round_minutes, classroom, ...counts } = numbers;
    const chosen = Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== WORKED_OUT));
    const rules = { ...state.sentRules, turn_seconds, round_minutes };
    createParty({ title, ...chosen, classroom: Boolean(classroom), language: language(), rules }, password);
  });
  return [
    h(
      "main.page.party",
      null,
      verdictPanel(
        null,
        h("h1", { tabindex: -1, "data-focus": true }, t("party.throw")),
        h("p", null, t("party.about")),
      ),
      h(
        "form.panel",
        { id: "party", onsubmit: create },
        lengthChoice(numbers.minutes, t("party.length.hint"), (minutes) => setNumber("minutes", minutes)),
        field(
          t("party.classroom"),
          t("party.classroom.hint"),
          toggle(Boolean(numbers.classroom), (isOn) => setNumber("classroom", isOn), { name: "classroom" }),
        ),
        textField(t("party.name"), { name: "title", autocomplete: "off" }),
        passwordField(),
      ),
      finerChoices(terms),
      h(".start", null, homeButton(), h("button.button.main", { form: "party" }, t("party.create"))),
    ),
    footer(),
  ];
}
