// The people on this device: adding one, choosing one, and what sharing means for the rules.

import { h, submitted } from "../lib/dom.js";
import { offerBundle } from "../net/seats.js";
import { offerSeat } from "../room/actions.js";
import { liftCover } from "../room/connection.js";
import { isHere, members } from "../store/queries.js";
import { recall, remember } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { avatarChoice } from "../ui/avatar-choice.js";
import { AVATARS } from "../ui/avatars.js";
import { button, confirms, field, select, textField, toggle } from "../ui/controls.js";
import { avatar } from "../ui/people.js";
import { addPlayer, leaveDevice, takeOver } from "./actions.js";

/** @param {View} view */
export const company = (view) => members(view.room).filter(({ id }) => isHere(view, id));

/** @param {View} view */
function newPlayerForm(view) {
  const { room } = view;
  const free = AVATARS.find((name) => !room.players.some((player) => player.avatar === name)) ?? AVATARS[0];
  const picture = state.newAvatar ?? free;
  return [
    h(
      "form.inline",
      { onsubmit: submitted(({ name }) => addPlayer(name, picture, view)) },
      textField(t("device.name"), { name: "name", required: true, autocomplete: "off", "data-focus": true }),
      h("button.button.main", null, t("device.confirm")),
    ),
    avatarChoice(picture, (newAvatar) => set({ newAvatar })),
  ];
}

/** @param {boolean} covers */
function chooseCover(covers) {
  remember({ covers });
  liftCover();
}

/** @param {View} view */
export function companySheet(view) {
  const { knock } = state;
  if (knock)
    return [
      h("p", null, knock.name ? t("knock.waiting", knock) : t("door.waiting")),
      h("b.knock-number", null, knock.number),
    ];
  /** @param {Player} player */
  const taking = (player) =>
    button(
      t("device.take", player),
      confirms(t("device.take", player), t("device.take.warning"), t("device.confirm"), () => takeOver(player, view)),
      "phone",
    );
  const stranded = members(view.room).filter(
    ({ id, unattended, absent }) => unattended && !isHere(view, id) && !absent,
  );
  return [...newPlayerForm(view), ...stranded.map(taking)];
}

export const coverSwitch = () => field(t("device.cover"), t("device.cover.hint"), toggle(recall().covers, chooseCover));

/** @param {Player} player @param {() => void} onclick */
const personButton = (player, onclick) =>
  h(
    "button.row",
    { key: player.id, onclick },
    avatar(player),
    h("b.who", { translate: "no" }, h("bdi", null, player.name)),
  );

/** @param {View} view */
export const whoLeaves = (view) => [
  h("p", null, t("leave.warning")),
  ...company(view).map((player) => personButton(player, () => leaveDevice("leave", [player]))),
  button(t("device.everyone"), () => leaveDevice("leave", company(view)), "leave"),
];

/** @param {View} view */
export const whoMoves = (view) => [
  ...company(view).map((player) => personButton(player, () => offerSeat(player.id))),
  button(t("device.everyone"), offerBundle, "phone"),
];

/** @param {string} label @param {string} name of the control @param {Player[]} people @param {string} current
 * @param {(id: string) => void} change */
export const personChoice = (label, name, people, current, change) =>
  field(
    label,
    "",
    select(
      people.map(({ id }) => id),
      (id) => people.find((one) => one.id === id)?.name ?? "",
      current,
      change,
      { name, translate: "no" },
    ),
  );

/** @param {View} view */
export const speakerChoice = (view) =>
  personChoice(t("device.speaker"), "speaker", company(view), state.speaker || `${view.you}`, (speaker) =>
    set({ speaker }),
  );

/** @param {Room} room */
export function sharedRules({ rules }) {
  const notes = [
    rules.catch_cards > 0 && t("device.rule.calls"),
    rules.turn_seconds > 0 && t("device.rule.clock"),
    rules.jump_in && t("device.rule.jump_in"),
    rules.challenge && t("device.rule.challenge"),
    rules.seven_zero && t("device.rule.seven_zero"),
    rules.open_hands === "partners" && t("device.rule.open_hands.partners"),
    rules.open_hands === "all" && t("device.rule.open_hands.all"),
  ];
  return h(
    "section.panel",
    null,
    h("h2", null, t("device.rules")),
    notes.map((note) => note && h("p", null, note)),
    rules.open_hands !== "all" && coverSwitch(),
  );
}
