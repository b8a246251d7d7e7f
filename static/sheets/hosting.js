// What the host does to the whole table.

import { h, submitted } from "../base/dom.js";
import { SITE } from "../base/site.js";
import { explain, send, sends } from "../flow/room.js";
import {
  button,
  closeSheet,
  confirms,
  field,
  opens,
  PACES,
  paceName,
  select,
  textField,
  toggle,
} from "../parts/controls.js";
import { t } from "../state/words.js";

/** Offered once a round has been played. @param {Room} room */
export function keepSwitch({ keep, round, status }) {
  if (!keep && (!SITE.keepDays || round - Number(status === "playing") < 1)) return null;
  const unkeep = confirms(t("keep.title"), t("keep.off.warning"), t("keep.off"), () =>
    send({ type: "set_room", keep: false }),
  );
  const change = keep ? unkeep : opens({ name: "keep" });
  return field(t("keep.title"), t("keep.hint", { count: SITE.keepDays }), toggle(keep, change));
}

/** @param {Room} room @param {string} label @param {{keep?: true}} also */
export const titleForm = ({ title }, label, also) =>
  h(
    "form.inline",
    {
      onsubmit: submitted((fields) =>
        send({ type: "set_room", title: fields.title, ...also }, (refusal) =>
          refusal ? explain(refusal) : closeSheet(),
        ),
      ),
    },
    textField(t("keep.name"), {
      name: "title",
      value: title,
      required: also.keep,
      autocomplete: "off",
      "data-focus": also.keep,
    }),
    h("button.button", null, label),
  );

/** @param {string} name @param {string} type @param {string} iconName */
const drastic = (name, type, iconName) =>
  button(
    t(`host.${name}`),
    confirms(t(`host.${name}`), t(`host.${name}.warning`), t(`host.${name}`), sends({ type })),
    iconName,
  );

/** @param {Room} room */
export const hostingSheet = (room) => [
  titleForm(room, t("save"), {}),
  keepSwitch(room),
  field(
    t("pace"),
    "",
    select(PACES, paceName, room.pace, (pace) => send({ type: "set_room", pace })),
  ),
  room.status === "playing"
    ? drastic("end_round", "end_round", "close")
    : room.terms.round > 0 && drastic("new_game", "new_match", "turn"),
  drastic("delete", "delete_room", "leave"),
];
