// "How long have you got?"

import { ruleNamed, valueText } from "../store/rules.js";
import { t } from "../store/words.js";
import { field, select } from "../ui/controls.js";

const MINUTES = [10, 15, 20, 30, 45, 60, 90];

/** @param {number} minutes @param {string} hint @param {(minutes: number) => void} change */
export function lengthChoice(minutes, hint, change) {
  const offered = [...new Set([...MINUTES, minutes])].sort((a, b) => a - b);
  const control = select(offered, (count) => valueText(ruleNamed("round_minutes"), count), minutes, change, {
    name: "minutes",
  });
  return field(t("party.length"), hint, control);
}
