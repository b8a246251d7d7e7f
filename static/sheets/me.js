// My name, my picture and my seat.

import { AVATARS } from "../art/avatars.js";
import { h, submitted } from "../base/dom.js";
import { leaveRoom } from "../flow/entry.js";
import { explain, send } from "../flow/room.js";
import { button, closeSheet, confirms, field, nameField, toggle } from "../parts/controls.js";
import { avatar } from "../parts/people.js";
import { remember } from "../state/memory.js";
import { isHost } from "../state/state.js";
import { t } from "../state/words.js";
import { helps } from "./player.js";

const rename = submitted(({ name }) =>
  send({ type: "rename", name }, (refusal) => {
    if (refusal) return explain(refusal);
    remember({ name });
    closeSheet();
  }),
);

/** @param {Player} player @param {View} view */
export const meSheet = (player, view) => [
  h("form.inline", { onsubmit: rename }, nameField(player.name), h("button.button", null, t("save"))),
  h(
    ".animals",
    { role: "group", "aria-label": t("me.picture") },
    AVATARS.map((name) =>
      h(
        "button",
        {
          "aria-label": t(`avatar.${name}`),
          "aria-pressed": name === player.avatar,
          onclick: () => send({ type: "rename", avatar: name }),
        },
        avatar({ avatar: name }),
      ),
    ),
  ),
  field(
    t("me.sit_out"),
    t("me.sit_out.hint"),
    toggle(player.sitting_out, (sitting_out) => send({ type: "sit_out", sitting_out })),
  ),
  ...(isHost(view) ? helps(player) : []),
  view.room.round > 0 &&
    button(
      t("me.forget"),
      confirms(t("me.forget"), t("me.forget.warning"), t("delete"), () => leaveRoom("forget")),
      "close",
    ),
];
