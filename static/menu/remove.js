// Removing someone. It closes the door too, unless the host only wants the seat.

import { h } from "../lib/dom.js";
import { may } from "../store/queries.js";
import { t } from "../store/words.js";
import { button, closeSheet, mainButton } from "../ui/controls.js";
import { sendsAndCloses } from "./break.js";

/** @param {Player} player @param {View} view */
export function removeSheet({ id, bot }, view) {
  const { locked, private: isPrivate } = view.room;
  const closesDoor = !bot && may(view, "lock") && !(locked && isPrivate);
  const removes = (/** @type {boolean} */ keep_out) => sendsAndCloses({ type: "kick", player: id, keep_out });
  return [
    h("p", null, t("remove.warning"), " ", closesDoor && t("remove.closes")),
    h(".buttons", null, button(t("cancel"), closeSheet), mainButton(t("remove.confirm"), removes(true))),
    closesDoor && button(t("remove.only_seat"), removes(false)),
  ];
}
