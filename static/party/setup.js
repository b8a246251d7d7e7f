// The page on which a party is made.

import { loading } from "../home/door.js";
import { h, submitted } from "../lib/dom.js";
import { ruleChoices } from "../lobby/rule-choices.js";
import { codeOf, persist, request } from "../net/api.js";
import { homeButton } from "../room/bars.js";
import { completed, ruleNamed, valueText } from "../store/rules.js";
import { without } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { field, footer, passwordField, select, textField } from "../ui/controls.js";
import { verdictPanel } from "../ui/verdict.js";
import { createParty } from "./actions.js";
import { minutesFor } from "./sentences.js";

const NOT_AT_A_PARTY = ["teams", "target_score", "scoring", "seats", "shuffle_seats"];
const USUAL_ROUND_MINUTES = 8;

/** @type {Promise<PartyTerms>} */
const asked = persist(
  () => request("/parties"),
  () => true,
);
asked.then((terms) => {
  const usual = Object.entries(terms.numbers).map(([name, { usual }]) => [name, usual]);
  set({ partyDraft: { terms, numbers: { ...Object.fromEntries(usual), ...terms.clocks } } });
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
  const chosen = Number(state.partyDraft?.numbers[name]);
  const offered = [...new Set([...values, chosen])].sort((a, b) => a - b);
  const change = (/** @type {number} */ value) => setNumber(name, value);
  return field(t(label), t(hint), select(offered, labelOf, chosen, change, { name }));
}

export function partySetup() {
  if (!state.partyDraft) return loading();
  const { terms, numbers: draft } = state.partyDraft;
  const clocks = Object.keys(terms.clocks);
  // With no room, the rules stay where they wait to be sent.
  const noRoom = /** @type {View} */ (
    /** @type {unknown} */ ({ room: { rules: completed({}), chosen: [] }, may: ["rules"] })
  );
  const create = submitted(({ title, password }) => {
    const { table_size, heats, finalists, ...times } = draft;
    createParty({ title, table_size, heats, finalists, rules: { ...state.sentRules, ...times } }, password);
  });
  const minutes = minutesFor(draft.heats, draft.round_minutes || USUAL_ROUND_MINUTES, terms.break_seconds);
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
        textField(t("party.name"), { name: "title", autocomplete: "off" }),
        passwordField(),
        Object.entries(terms.numbers).map(([name, { least, most }]) => {
          const values = Array.from({ length: most - least + 1 }, (_, index) => least + index);
          return choice(name, [`party.choice.${name}`, `party.choice.${name}.hint`], values, String);
        }),
        clocks.map((name) =>
          choice(name, [`rule.${name}`, `rule_hint.${name}`], ruleNamed(name).values.map(Number), (one) =>
            valueText(ruleNamed(name), one),
          ),
        ),
      ),
      h("section.panel", null, h("h2", null, t("lobby.game")), ruleChoices(noRoom, NOT_AT_A_PARTY, clocks)),
      h(
        ".start",
        null,
        h("p.note", { role: "status" }, t("party.takes", { count: minutes })),
        homeButton(),
        h("button.button.main", { form: "party" }, t("party.create")),
      ),
    ),
    footer(),
  ];
}
