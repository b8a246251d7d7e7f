// Asking for relaxed play in one step.

import { explain } from "../net/api.js";
import { isHost, may, me } from "../store/queries.js";
import { notify } from "../store/store.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { send, sends } from "./connection.js";

/** @param {string} player @returns {Command} */
export const relaxing = (player) => ({ type: "set_player", player, relaxed: true });

/** Whoever may set it needs to ask nobody. @param {View} view @param {Player} [player] one on this device */
export function relaxButton(view, player = me(view)) {
  if (!player || player.relaxed) return null;
  const asks = () =>
    send({ type: "ask_relaxed", as: player.id }, (refusal) =>
      refusal ? explain(refusal) : notify(t("you.asked_relaxed")),
    );
  const hasSomeoneToAsk = may(view, "ask_relaxed") && !isHost(view);
  const act = may(view, "set_player") ? sends(relaxing(player.id)) : hasSomeoneToAsk && asks;
  return act && button(t("relaxed.ask"), act, "clock");
}
