// The big screen in a living room. It never scrolls, and only its sound needs a tap.

import { h } from "../lib/dom.js";
import { invitation } from "../lobby/invitation/invitation.js";
import { countdown, gameAndRound, obstacleText, waitingText, watchers } from "../room/bars.js";
import { showsRound } from "../room/screen.js";
import { awards } from "../scores/awards.js";
import { othersHere, runningTotals, verdict } from "../scores/podium.js";
import { playerOf } from "../store/queries.js";
import { summary } from "../store/rules.js";
import { remember } from "../store/storage.js";
import { t } from "../store/words.js";
import { arena } from "../table/arena/arena.js";
import { news } from "../table/news.js";
import { headline } from "../table/status.js";
import { strip } from "../table/strip.js";
import { button, chips } from "../ui/controls.js";
import { tightName } from "../ui/names.js";
import { avatar, tags, tally } from "../ui/people.js";
import { isSilent } from "../ui/sound.js";

const MOST_ROWS = 10;

/** The running totals, and below them, with no total, whoever else is here.
 * @param {Room} room @returns {(Pick<Player, "id" | "name" | "avatar"> & {total?: number, won?: number})[]} */
function rowsOf(room) {
  const counted = room.terms.round && !room.leftover ? runningTotals(room) : [];
  return [...counted, ...othersHere(room, counted)].slice(0, MOST_ROWS);
}

/** @param {Room} room @param {Game | null} game in play */
function board(room, game) {
  const rows = rowsOf(room);
  /** @param {(typeof rows)[0]} row */
  function line(row) {
    const player = playerOf(room, row.id);
    return h(
      "li",
      { key: row.id, "data-player": row.id, "data-on-turn": game?.turn != null && player?.seat === game.turn },
      avatar(row),
      h("span.name-room", null, tightName("seats", row, rows)),
      room.next && player?.ready && h("small", null, t("tag.ready")),
      !room.round && player && !player.ready && h("small", null, tags(player, room)[0]),
      tally({ wins: row.won ?? player?.wins ?? 0 }),
      room.terms.round > 0 && !room.party && room.terms.scoring !== "survivor" && h("b", null, row.total),
    );
  }
  return h("ol.board", { "aria-label": t("scores.title") }, rows.map(line));
}

/** The press itself is what the browser waits for. The button has the focus, so a remote's OK does it. */
function turnOnSound() {
  remember({ quiet: false });
}

/** @param {View} view */
export function tv(view) {
  const { room, game } = view;
  const playing = game && showsRound(view);
  const isOver = game && !room.leftover && !playing && room.terms.round > 0;
  const awaited = room.leftover ? t("leftover.title") : obstacleText(room) || waitingText(room);
  const waiting = countdown(view) || h("p", null, awaited);
  const hasCaption = (playing || isOver) && room.tally.length > 0 && room.players.length < MOST_ROWS; // it takes a row
  const welcome = [h("h1", { dir: "auto", translate: "no" }, room.title || "Lastcard"), invitation(room)];
  return [
    h(
      "main.tv",
      { "data-begun": Boolean(playing || isOver) },
      playing
        ? arena(view, game)
        : h(".stage", null, isOver ? [verdict(room, game), awards(view, false)] : welcome, waiting),
      playing && h(".last-move", null, h("h1", null, headline(room, game)), h("p", null, news(room))),
      strip(view, playing ? game : null),
      h(
        "section.side",
        null,
        (playing || isOver) &&
          h("h2", { dir: "auto" }, gameAndRound(room) || "Lastcard", room.watchers > 1 && watchers(room)),
        isSilent() && button(t("tv.sound"), turnOnSound, "play", { "data-focus": true }),
        hasCaption && !room.party && h("small", null, t("fame.tonight")),
        board(room, playing ? game : null),
        chips(summary(room.rules)),
        (playing || isOver) && invitation(room),
      ),
    ),
  ];
}
