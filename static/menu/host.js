// What the host does to the whole room.

import { h, submitted } from "../lib/dom.js";
import { SITE } from "../lib/site.js";
import { eveningForm } from "../lobby/evening.js";
import { reach } from "../lobby/invitation/invitation.js";
import { explain } from "../net/api.js";
import { send, sends } from "../room/connection.js";
import { may } from "../store/queries.js";
import { t } from "../store/words.js";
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
} from "../ui/controls.js";

/** @param {Room} room */
export const hasResults = ({ round, status }) => round > Number(status === "playing");

/** Offered once a round has been played. @param {Room} room */
export function keepSwitch(room) {
  const { keep } = room;
  if (!keep && !(SITE.keepDays && hasResults(room))) return null;
  const unkeep = confirms(t("keep.title"), t("keep.off.warning"), t("keep.off"), () =>
    send({ type: "set_room", keep: false }),
  );
  const change = keep ? unkeep : opens({ name: "keep" });
  return field(t("keep.title"), t("keep.hint", { count: SITE.keepDays }), toggle(keep, change));
}

/** @param {Room} room @param {string} label @param {{keep?: true}} also */
const titleForm = ({ title }, label, also) =>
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
export const keepSheet = (room) => [
  h("p", null, t("keep.hint", { count: SITE.keepDays })),
  titleForm(room, t("keep.confirm"), { keep: true }),
];

/** @param {View} view @param {Room} room */
export const hostSheet = (view, room = view.room) => [
  may(view, "title") && titleForm(room, t("save"), {}),
  may(view, "keep") && keepSwitch(room),
  room.keep && reach()?.fleetingNote(),
  room.keep && may(view, "next_evening") && eveningForm(room),
  may(view, "pace") &&
    room.players.some(({ bot, stand_in }) => bot || stand_in) &&
    field(
      t("pace"),
      "",
      select(PACES, paceName, room.pace, (pace) => send({ type: "set_room", pace })),
    ),
  may(view, "end_round") && drastic("end_round", "end_round", "close"),
  room.terms.round > 0 && may(view, "new_match") && drastic("new_game", "new_match", "turn"),
  may(view, "delete_room") && drastic("delete", "delete_room", "leave"),
];
