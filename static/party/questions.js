// What the organiser is asked: who may come in, and who may play relaxed.

import { h } from "../lib/dom.js";
import { relaxQuestion } from "../room/host-questions.js";
import { t } from "../store/words.js";
import { questionFor } from "../ui/askers.js";
import { button } from "../ui/controls.js";
import { relaxes, vouch } from "./actions.js";
import { namesById } from "./standings.js";

/** One for each who waits. Those that need a closer look come first, and rivals together. @param {Party} party */
function atTheDoor(party) {
  const { knocks = [], askers = [], undisputed = [] } = party;
  const names = namesById(party);
  const rank = (/** @type {{number: number, player?: string}} */ { number, player }) =>
    undisputed.includes(number) ? Number.MAX_SAFE_INTEGER : Number(player?.slice(1) ?? 0);
  const all = [...knocks, ...askers].sort((a, b) => rank(a) - rank(b));
  return all.map((one) => questionFor(one, { all, seatName: names.get(one.player ?? ""), mayLetIn: true }, vouch));
}

/** One tap for all who need no closer look. @param {Party} party */
function manyAtOnce(party) {
  const { knocks = [], askers = [], undisputed = [] } = party;
  if (undisputed.length < 2) return null;
  const [first] = [...knocks, ...askers].filter(({ number }) => undisputed.includes(number));
  const name = "name" in first ? first.name : namesById(party).get(first.player);
  const text = `${t("party.at_door", { name })} ${t("party.more", { count: undisputed.length - 1 })}`;
  const letIn = () => vouch({ knocks: undisputed, allow: true });
  return h(
    ".knock",
    { key: "many", "data-door": true },
    h("b", null, text),
    h(".buttons", null, button(t("party.let_all_in", { count: undisputed.length }), letIn, "check")),
  );
}

/** @param {PartyRow} row */
const relaxRequest = ({ player, name }) => relaxQuestion(player, name, (allows) => relaxes(player, allows));

/** @param {Party} party */
const questions = (party) => [
  ...atTheDoor(party),
  ...party.standings.filter((row) => row.asks_relaxed && party.status !== "over").map(relaxRequest),
];

/** @param {Party} party */
export const firstQuestion = (party) => manyAtOnce(party) ?? questions(party)[0];

/** @param {Party} party */
export function questionPanel(party) {
  const each = questions(party);
  return each.length > 0 && h("section.at-door", { key: "door" }, manyAtOnce(party), h(".each", { key: "each" }, each));
}
