// The big screen in a living room. It never scrolls, and nothing on it needs a tap.

import { h } from "../base/dom.js";
import { chips } from "../parts/controls.js";
import { countdown, gameAndRound } from "../parts/frame.js";
import { verdict } from "../parts/outcome.js";
import { avatar, standings, tags, tally } from "../parts/people.js";
import { invitation } from "../parts/share.js";
import { summary } from "../state/rules.js";
import { playerOf, state } from "../state/state.js";
import { t } from "../state/words.js";
import { arena } from "../table/arena.js";
import { headline, news } from "../table/status.js";

const MOST_ROWS = 10;

/** @param {Room} room @param {Game | null} game */
const board = (room, game) =>
  h(
    "ol.board",
    { "aria-label": t("scores.title") },
    standings(room, game)
      .slice(0, MOST_ROWS)
      .map((player) =>
        h(
          "li",
          {
            key: player.id,
            "data-player": player.id,
            "data-on-turn": player.seat !== null && player.seat === game?.turn,
          },
          avatar(player),
          h("bdi", null, player.name),
          room.next && player.ready && h("small", null, t("tag.ready")),
          !room.round && !player.ready && h("small", null, tags(player, room)[0]),
          tally(player),
          room.terms.round > 0 && room.terms.scoring !== "survivor" && h("b", null, player.score),
        ),
      ),
  );

/** @param {View} view */
export function tv(view) {
  const { room, game } = view;
  const playing = game && (room.status === "playing" || state.lingering);
  const isOver = game && !playing && room.terms.round > 0;
  const waiting = countdown(view) || h("p", null, t("lobby.waiting", { name: playerOf(room, room.host)?.name ?? "" }));
  const welcome = [h("h1", { dir: "auto" }, room.title || "Lastcard"), invitation(room)];
  return [
    h(
      "main.tv",
      { "data-begun": Boolean(playing || isOver) },
      playing ? arena(view, game) : h(".stage", null, isOver ? verdict(room, game) : welcome, waiting),
      playing && h(".last-move", null, h("h1", null, headline(room, game)), h("p", null, news(room))),
      h(
        "section.side",
        null,
        (playing || isOver) && h("h2", { dir: "auto" }, gameAndRound(room)),
        board(room, game),
        chips(summary(room.rules)),
        (playing || isOver) && invitation(room),
      ),
    ),
  ];
}
