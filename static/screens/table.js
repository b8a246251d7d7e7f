// A round in play.

import { h } from "../base/dom.js";
import { sends } from "../flow/room.js";
import { button } from "../parts/controls.js";
import { bar, takeSeat } from "../parts/frame.js";
import { me, onlyBotsAreIn, state } from "../state/state.js";
import { t } from "../state/words.js";
import { actions } from "../table/actions.js";
import { arena } from "../table/arena.js";
import { hand } from "../table/hand.js";
import { picker } from "../table/picker.js";
import { outText } from "../table/seats.js";
import { status } from "../table/status.js";

/** For whoever has no cards. @param {View} view @param {Game} game */
function sideline(view, game) {
  const { room, you } = view;
  const player = me(view);
  const waits = player?.sitting_out ? t("tag.sitting_out") : player?.dropped ? t("tag.dropped") : t("join.next_round");
  return h(
    ".sideline",
    { "data-seat": game.seat },
    h("p", null, game.seat !== null ? outText(game, game.seat) : you ? waits : t("watch.watching")),
    you
      ? onlyBotsAreIn(room, game) && !room.hurried && button(t("solo.skip"), sends({ type: "skip_round" }), "next")
      : takeSeat(room),
  );
}

/** @param {View} view @param {Game} game */
export function table(view, game) {
  const isIn = game.seat !== null && (game.turn === null || !game.out.includes(game.seat));
  return [
    h(
      ".table",
      { "data-in": isIn },
      bar(view),
      h(
        "main",
        null,
        arena(view, game),
        h(".dock", { inert: Boolean(state.sheet) }, status(view, game), isIn ? hand(game) : sideline(view, game)),
        !state.sheet && picker(view.room, game),
        isIn && actions(view, game),
      ),
    ),
  ];
}
