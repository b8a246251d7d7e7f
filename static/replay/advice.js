// What the coach says, in a hint or in the replay.

import { cardName, has, t } from "../store/words.js";

/** The move as its button calls it, and the reason for it.
 * @param {Advice} advice @param {string[]} names by seat @param {TableView["pending"]} [pending] */
export function adviceText({ move, reason, color, seat, cards }, names, pending) {
  const type = move.type !== "draw" || !pending ? move.type : pending.count ? "take" : "take_color";
  const named = move.color && t(`color.${move.color}`);
  const what = [
    t(`advice.${type}`, { card: move.card && cardName(move.card), color: named, count: pending?.count }),
    move.card && named && t("advice.color", { color: named }),
    move.target !== undefined && t("advice.target", { name: names[move.target] }),
    move.more && t("advice.more"),
  ];
  const about = { color: color && t(`color.${color}`), name: names[seat ?? 0], count: cards };
  return [...what, has(`reason.${reason}`) && t(`reason.${reason}`, about)].filter(Boolean).join(" ");
}
