// My own animal. It acts like the others, and a tap on it makes a face.

import { h } from "../lib/dom.js";
import { me, reader } from "../store/queries.js";
import { t } from "../store/words.js";
import { avatar, moodIn } from "../ui/people.js";
import { aimAt } from "./arena/seats.js";

/** @param {View} view @param {Game} game */
export function ownFace(view, game) {
  const player = me(view);
  return player && avatar({ id: player.id, avatar: player.avatar }, moodIn(player, view.room, game));
}

/** @param {View} view @param {Game} game */
export function ownAnimal(view, game) {
  const [player, you] = [me(view), reader(view) && t("table.you")];
  return (
    player &&
    h(
      "button.me",
      { "aria-label": you ? `${you}: ${t("throw.own")}` : t("throw.own"), onclick: () => aimAt(player) },
      ownFace(view, game),
      you && h("small", null, you),
    )
  );
}
