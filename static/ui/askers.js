// The question to whoever keeps the door of a room or a party. "Who can come in?" itself is in controls.js.

import { h } from "../lib/dom.js";
import { may, mayVouch, playerOf } from "../store/queries.js";
import { t } from "../store/words.js";
import { button } from "./controls.js";

/** @typedef {(vouch: {knock: number, allow: boolean, player?: string}) => void} Answer */

/** @param {number} number @param {string} text @param {Answer} answer @param {Child[]} yeses */
function question(number, text, answer, ...yeses) {
  const no = button(t("knock.no"), () => answer({ knock: number, allow: false }));
  return h(".knock", { key: number, "data-door": true }, h("b", null, text), h(".buttons", null, no, ...yeses));
}

/** Someone says "That's me". @param {number} number @param {string} name of that seat @param {Answer} answer */
export function claimQuestion(number, name, answer) {
  const yes = button(t("knock.yes"), () => answer({ knock: number, allow: true }), "check");
  return question(number, t("knock.question", { name, count: number }), answer, yes);
}

/** Someone has given a name, which may be that of an absent `player`.
 * @param {Sent.AskerView} asker @param {Answer} answer @param {boolean} [mayLetIn] as someone new */
export function askerQuestion({ number, name, player, player_name, removed }, answer, mayLetIn = true) {
  const letIn = () => answer({ knock: number, allow: true });
  const about = { name: player_name ?? name, count: number };
  const asks = removed ? t("door.asks_back", about) : t("door.asks", about);
  if (!player) return question(number, asks, answer, button(t("door.let_in"), letIn, "check"));
  const isItThem = `${t("knock.question", about)} ${removed ? t("door.was_removed") : ""}`;
  const yes = button(t("knock.yes"), () => answer({ knock: number, allow: true, player }), "check");
  return question(number, isItThem, answer, mayLetIn && button(t("door.someone_new"), letIn), yes);
}

/** The oldest in a room that this viewer may answer. @param {View} view @param {Answer} answer */
export function nextQuestion(view, answer) {
  const { room } = view;
  const [knock] = mayVouch(view) ? room.knocks : [];
  if (knock) return claimQuestion(knock.number, `${playerOf(room, knock.player)?.name}`, answer);
  const mayLetIn = may(view, "let_in");
  const isForAVoucher = (/** @type {Sent.AskerView} */ { player }) => playerOf(room, player)?.left === false;
  const asker = room.askers.find((one) => mayLetIn || (mayVouch(view) && isForAVoucher(one)));
  return asker && askerQuestion(asker, answer, mayLetIn);
}
