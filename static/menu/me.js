// My name and my picture.

import { h, submitted } from "../lib/dom.js";
import { explain } from "../net/api.js";
import { leaveRoom } from "../room/actions.js";
import { send } from "../room/connection.js";
import { leaveDevice } from "../shared-device/actions.js";
import { isShared, may } from "../store/queries.js";
import { remember } from "../store/storage.js";
import { t } from "../store/words.js";
import { avatarChoice } from "../ui/avatar-choice.js";
import { button, closeSheet, confirms, nameField } from "../ui/controls.js";

/** The browser remembers the name of its first seat alone. @param {Player} player @param {View} view */
const renames = ({ id }, { here = [id] }) =>
  submitted(({ name }) =>
    send({ type: "rename", name, as: id }, (refusal) => {
      if (refusal) return explain(refusal);
      if (id === here[0]) remember({ name });
      closeSheet();
    }),
  );

/** @param {Player} player @param {View} view */
export const meSheet = (player, view) => [
  h("form.inline", { onsubmit: renames(player, view) }, nameField(player.name), h("button.button", null, t("save"))),
  avatarChoice(player.avatar, (avatar) => send({ type: "rename", avatar, as: player.id })),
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
