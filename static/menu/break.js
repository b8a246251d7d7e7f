// The ways to stop for a while: everyone, I for a minute or for some rounds, or someone who has wandered off.

import { proper } from "../lib/text.js";
import { send, sends } from "../room/connection.js";
import { company } from "../shared-device/sheets.js";
import { isHere, isShared, may, seated } from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { choice } from "../ui/choice.js";
import { closeSheet, field, toggle } from "../ui/controls.js";

/** @param {() => void} act */
const andCloses = (act) => () => {
  act();
  closeSheet();
};

/** @param {Command} command */
export const sendsAndCloses = (command) => andCloses(sends(command));

/** At a party, only its organiser can. @param {View} view */
export function pauseAction(view) {
  const { status, paused, leftover } = view.room;
  const isRunning = status === "playing" && !paused && !leftover;
  return may(view, "pause") ? isRunning && sends({ type: "pause" }) : state.parts.party?.pauseAction();
}

/** @param {Player} player @param {View} view */
const sitOut = ({ id, name, sitting_out }, view) =>
  field(
    isShared(view) ? t("labelled", { label: proper(name), value: t("me.sit_out") }) : t("me.sit_out"),
    t("me.sit_out.hint"),
    toggle(sitting_out, (sitting_out) => send({ type: "sit_out", sitting_out, as: id }), { name: `sit-out-${id}` }),
  );

/** @param {Player} player */
const standIn = (player) =>
  choice(player.id, t("player.stand_in", player), "", sendsAndCloses({ type: "stand_in", player: player.id }), "bot");

/** @param {View} view */
export function breakSheet(view) {
  const { room, game } = view;
  const playing = room.status === "playing";
  const pause = pauseAction(view);
  const others = seated(room).filter(({ id, bot, stand_in }) => !bot && !stand_in && !isHere(view, id));
  return [
    pause && choice("pause", t("pause.pause"), t("pause.hint"), andCloses(pause), "pause"),
    playing &&
      game?.seat != null &&
      may(view, "step_away") &&
      choice("away", t("menu.step_away"), t("menu.step_away.hint"), sendsAndCloses({ type: "step_away" }), "away"),
    ...(may(view, "sit_out") ? company(view).map((player) => sitOut(player, view)) : []),
    ...(playing && may(view, "stand_in") ? others.map(standIn) : []),
  ];
}
