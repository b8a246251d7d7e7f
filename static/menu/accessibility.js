// This browser's settings for little sight, a screen reader or an unsteady hand.

import { h } from "../lib/dom.js";
import { inOrder, moveCard } from "../room/hand-order.js";
import { relaxButton } from "../room/relaxed.js";
import { isListening } from "../room/screen-reader.js";
import { recall, remember } from "../store/storage.js";
import { cardName, t } from "../store/words.js";
import { field, select, toggle } from "../ui/controls.js";

/** Any order can be made so, without a drag. @param {Game} game */
function cardMover(game) {
  const names = inOrder(game).map((index) => cardName(game.hand[index]));
  const toEnd = (/** @type {number} */ place) => moveCard(game, place, names.length - 1);
  const places = select([-1, ...names.keys()], (place) => names[place] ?? "–", -1, toEnd, { name: "card" });
  return field(t("access.move"), "", places);
}

/** @param {View} view */
export const accessChoices = (view) => [
  h("h3", null, t("access.title")),
  field(
    t("access.listens"),
    "",
    toggle(isListening(), (listens) => remember({ listens, jumpsToRaces: false }), { name: "listens" }),
  ),
  field(
    t("access.letters"),
    t("access.keys"),
    toggle(recall().singleKeys, (singleKeys) => remember({ singleKeys }), { name: "singleKeys" }),
  ),
  view.room.status === "playing" && view.game && view.game.hand.length > 1 && cardMover(view.game),
  relaxButton(view),
];
