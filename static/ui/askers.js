// The question to whoever keeps the door of a room or a party. "Who can come in?" itself is in controls.js.

import { h } from "../lib/dom.js";
import { may, mayVouch, playerOf } from "../store/queries.js";
import { t } from "../store/words.js";
import { button } from "./controls.js";

/** @typedef {(vouch: {knock: number, allow: boolean, player?: string}) => void} Answer */

/** @typedef {Sent.KnockView | Sent.AskerView} Request */

/**
 * Someone says "That's me", or gives a name, which may be that of an absent `player`.
 * @param {Request} asked
 * @param {{all: Request[], seatName?: string, mayLetIn: boolean}} door `seatName` is that of the seat asked for
 * @param {Answer} answer
 */
export function questionFor(asked, { all, seatName, mayLetIn }, answer) {
  const { number, player, removed } = asked;
  const name = "name" in asked ? (asked.player_name ?? asked.name) : seatName;
  const sentences = [
    t(player ? "knock.question" : "door.asks", { name, count: number }),
    removed && t("door.was_removed"),
    player && all.some((other) => other !== asked && other.player === player) && t("door.rival"),
  ];
  /** @param {string} label @param {boolean} allow @param {string} [as] @param {string} [iconName] */
  const choice = (label, allow, as, iconName) =>
    button(label, () => answer({ knock: number, allow, player: as }), iconName);
  return h(
    ".knock",
    { key: number, "data-door": true },
    h("b", null, sentences.filter(Boolean).join(" ")),
    h(
      ".buttons",
      null,
      choice(t("knock.no"), false, mayLetIn ? undefined : player),
      player && "name" in asked && mayLetIn && choice(t("door.someone_new"), true),
      choice(t(player ? "knock.yes" : "door.let_in"), true, player, "check"),
    ),
  );
}

/** The oldest in a room that this viewer may answer. @param {View} view @param {Answer} answer */
export function nextQuestion(view, answer) {
  const { room } = view;
  const [all, mayLetIn] = [[...room.knocks, ...room.askers], may(view, "let_in")];
  const asked = all.find(
    (one) => (mayLetIn && "name" in one) || (mayVouch(view) && playerOf(room, one.player)?.left === false),
  );
  return asked && questionFor(asked, { all, seatName: playerOf(room, asked.player)?.name, mayLetIn }, answer);
}
