// Asking for relaxed play in one step, and the host's answer in another.

import { h } from "../lib/dom.js";
import { isHost, me, playerOf } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { send, sends } from "./connection.js";

/** @param {string} player @returns {Command} */
const relaxing = (player) => ({ type: "set_player", player, relaxed: true });

/** A host has nobody to ask, and a party's table has no host. @param {View} view */
export function relaxButton(view) {
  const player = me(view);
  if (!player || player.relaxed || view.room.party) return null;
  return button(t("relaxed.ask"), sends(isHost(view) ? relaxing(player.id) : { type: "ask_relaxed" }), "clock");
}

/** @param {View} view */
export function relaxRequest(view) {
  const asker = state.wantRelaxed.map((id) => playerOf(view.room, id)).find((one) => one && !one.relaxed && !one.left);
  if (!asker || !isHost(view)) return null;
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
