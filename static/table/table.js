// A round in play.

import { h } from "../lib/dom.js";
import { backToParty, bar, rejoinButton, takeSeat } from "../room/bars.js";
import { sends } from "../room/connection.js";
import { may, me, ownSeats } from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { whyLeftOut } from "../ui/people.js";
import { arena } from "./arena/arena.js";
import { outText } from "./arena/seats.js";
import { buttons } from "./buttons.js";
import { hand } from "./hand.js";
import { picker } from "./picker.js";
import { questions } from "./questions.js";
import { status } from "./status.js";
import { strip } from "./strip.js";

/** For whoever has no cards. @param {View} view @param {Game} game */
function sideline(view, game) {
  const { room, you } = view;
  const player = me(view);
  const waits =
    player &&
    (player.sitting_out
      ? t("you.sits_out")
      : whyLeftOut(player) || t(player.bench ? "table.bench" : "join.next_round"));
  return h(
    ".sideline",
    { "data-seat": game.seat },
    h("p", null, game.seat !== null ? outText(game, game.seat) : you ? waits : t("watch.watching")),
    rejoinButton(view),
    you
      ? may(view, "skip_round") && !room.hurried && button(t("solo.skip"), sends({ type: "skip_round" }), "next")
      : state.partyCode
        ? backToParty(view)
        : takeSeat(room),
  );
}

/** @param {Game} game @param {number | null} seat */
const isInPlay = ({ turn, out }, seat) => seat !== null && (turn === null || !out.includes(seat));

/** On a shared device, anyone's will do, since "UNO!" and "Catch" are for all of them. @param {Game} game */
export const holdsCards = (game) => [game.seat, ...ownSeats(game)].some((seat) => isInPlay(game, seat));

/** @param {View} view @param {Game} game */
export function table(view, game) {
  const isIn = holdsCards(game);
  const asked = !state.sheet && picker(view, game);
  return [
    h(
      ".table",
      { "data-in": isIn },
      bar(view),
      h(
        "main",
        null,
        arena(view, game),
        h(
          ".dock",
          { inert: Boolean(state.sheet), "data-asks": Boolean(asked) },
          strip(view, game),
          asked || status(view, game),
          view.cover ? state.parts.cover?.cover(view) : isInPlay(game, game.seat) ? hand(game) : sideline(view, game),
        ),
        isIn && buttons(view, game),
      ),
    ),
    questions(view, game),
  ];
}
