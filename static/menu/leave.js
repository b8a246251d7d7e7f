// The ways out of a room, with the seat or without it.

import { leaveRoom } from "../room/actions.js";
import { backToParty } from "../room/bars.js";
import { go } from "../room/route.js";
import { isShared } from "../store/queries.js";
import { t } from "../store/words.js";
import { choice } from "../ui/choice.js";
import { confirms, opens } from "../ui/controls.js";

/** @param {View} view */
export function leaveSheet(view) {
  const leaves = isShared(view)
    ? opens({ name: "who_leaves" })
    : confirms(t("menu.leave"), t("leave.warning"), t("leave.confirm"), () => leaveRoom("leave"));
  return [
    backToParty(view),
    choice("home", t("menu.home"), t("menu.home.hint"), () => go("/"), "home"),
    choice("give-up", t("menu.leave"), t("menu.leave.hint"), leaves, "leave"),
  ];
}
