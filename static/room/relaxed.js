// Asking for relaxed play in one step.

import { isHost, may, me } from "../store/queries.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { sends } from "./connection.js";

/** @param {string} player @returns {Command} */
export const relaxing = (player) => ({ type: "set_player", player, relaxed: true });

/** Whoever may set it needs to ask nobody. @param {View} view @param {Player} [player] one on this device */
export function relaxButton(view, player = me(view)) {
  if (!player || player.relaxed) return null;
  const command = may(view, "set_player") ? relaxing(player.id) : { type: "ask_relaxed", as: player.id };
  const hasSomeoneToAsk = may(view, "ask_relaxed") && !isHost(view);
  return (may(view, "set_player") || hasSomeoneToAsk) && button(t("relaxed.ask"), sends(command), "clock");
}
