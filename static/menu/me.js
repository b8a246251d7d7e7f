// My name and my picture.

import { find, h, submitted } from "../lib/dom.js";
import { explain } from "../net/api.js";
import { leaveRoom } from "../room/actions.js";
import { send } from "../room/connection.js";
import { leaveDevice } from "../shared-device/actions.js";
import { isShared, may } from "../store/queries.js";
import { remember } from "../store/storage.js";
import { t } from "../store/words.js";
import { avatarChoice } from "../ui/avatar-choice.js";
import { button, closeSheet, confirms, nameField, opens } from "../ui/controls.js";

/** The browser remembers the name of its first seat alone.
 * @param {Player} player @param {View} view @param {{name?: string, avatar?: string}} changes @param {() => void} [done] */
const rename = ({ id }, { here = [id] }, changes, done) =>
  send({ type: "rename", ...changes, as: id }, (refusal) => {
    if (refusal) return explain(refusal);
    if (id === here[0] && changes.name) remember({ name: changes.name });
    done?.();
  });

/** A picture is saved at once, so people expect the same of a name that they typed before it. @param {Player} player */
function newName({ name }) {
  const typed = /** @type {HTMLInputElement} */ (find(".sheet [name=name]")).value;
  return typed.trim() && typed !== name ? typed : undefined;
}

/** @param {Player} player */
const leavesDevice = (player) =>
  confirms(t("player.remove", player), t("leave.warning"), t("leave.confirm"), () => leaveDevice("leave", [player]));

/** @param {Player} player @param {View} view */
export const meSheet = (player, view) => [
  h(
    "form.inline",
    { onsubmit: submitted(({ name }) => rename(player, view, { name }, closeSheet)) },
    nameField(player.name),
    h("button.button", null, t("save")),
  ),
  avatarChoice(player.avatar, (avatar) => rename(player, view, { avatar, name: newName(player) })),
  isShared(view) && button(t("menu.child"), opens({ name: "child", player: player.id }), "smile"),
  isShared(view) && button(t("player.remove", player), leavesDevice(player), "leave"),
  view.room.round > 0 &&
    may(view, "forget") &&
    button(
      t("me.forget"),
      confirms(t("me.forget"), t("me.forget.warning"), t("delete"), () =>
        isShared(view) ? leaveDevice("forget", [player]) : leaveRoom("forget"),
      ),
      "close",
    ),
];
