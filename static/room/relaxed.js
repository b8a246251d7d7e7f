// Asking for relaxed play in one step, and the host's answer in another.

import { h } from "../lib/dom.js";
import { isHost, may, me, playerOf } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { send, sends } from "./connection.js";

/** @param {string} player @returns {Command} */
const relaxing = (player) => ({ type: "set_player", player, relaxed: true });

/** Whoever may set it needs to ask nobody. @param {View} view */
export function relaxButton(view) {
  const player = me(view);
  if (!player || player.relaxed) return null;
  const command = may(view, "set_player") ? relaxing(player.id) : { type: "ask_relaxed" };
  const hasSomeoneToAsk = may(view, "ask_relaxed") && !isHost(view);
  return (may(view, "set_player") || hasSomeoneToAsk) && button(t("relaxed.ask"), sends(command), "clock");
}

/** @param {View} view */
export function relaxRequest(view) {
  const asker = state.wantRelaxed.map((id) => playerOf(view.room, id)).find((one) => one && !one.relaxed && !one.left);
  if (!asker || !may(view, "set_player")) return null;
  /** @param {boolean} allows */
  const answers = (allows) => () => {
    if (allows) send(relaxing(asker.id));
    set({ wantRelaxed: state.wantRelaxed.filter((id) => id !== asker.id) });
  };
  return h(
    ".knock",
    { key: asker.id },
    h("b", null, t("event.asked_relaxed", asker)),
    h(".buttons", null, button(t("knock.no"), answers(false)), button(t("relaxed.allow"), answers(true), "check")),
  );
}
