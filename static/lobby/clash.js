// Says why two rules do not go together, and offers to drop the other.

import { h } from "../lib/dom.js";
import "../store/rare-refusals.js"; // for its words
import { clashIn, defaultsFor, ruleNamed, valueText } from "../store/rules.js";
import { without } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { propose } from "./rule-choices.js";

export function clashNote() {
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
  const why = refusalText(clash.why);
  return h(
    ".clash",
    { role: "alertdialog", "aria-label": why },
    h("p", null, why),
    h(
      ".buttons",
      null,
      ways.map(way),
      button(t("cancel"), () => set({ clashing: null })),
    ),
  );
}
