// How a player is shown.

import { h } from "../lib/dom.js";
import { proper } from "../lib/text.js";
import { isHere, isShared } from "../store/queries.js";
import { state } from "../store/store.js";
import { listOf, t } from "../store/words.js";
import { animal } from "./avatars.js";
import { icon } from "./icons.js";

/** @param {number} team */
export const teamLetter = (team) => "ABCDE"[team];

/** @param {Pick<Player, "avatar"> & Partial<Player>} player @param {Mood} [mood] unless a scene gives it another */
export function avatar({ id = "", avatar, bot, stand_in, connected = true, poor_line, team }, mood) {
  const badge = bot || stand_in ? "bot" : connected ? poor_line && "poor_line" : "away";
  return h(
    "span.avatar",
    { "aria-hidden": true, "data-actor": id, "data-team": team, "data-away": !connected },
    animal(avatar, state.moods[id] ?? mood),
    badge && h("span.badge", { "data-warns": badge === "poor_line" }, icon(badge)),
    team != null && h("b.team", { translate: "no" }, teamLetter(team)),
  );
}

/** How the position itself makes a player feel. @param {Player} player @param {Room} room @param {Game} game
 * @returns {Mood | undefined} */
export function moodIn({ id, seat }, { result }, { counts, knocked, pending, turn }) {
  if (seat === null) return;
  if (knocked?.includes(seat)) return "dazed";
  if (!counts[seat] || result?.winners.includes(id)) return "cheer";
  return counts[seat] === 1 || (pending && turn === seat) ? "sweat" : undefined;
}

/** @param {Player} player */
export const whyLeftOut = ({ sitting_out, dropped }) =>
  sitting_out ? t("tag.sitting_out") : dropped && t("tag.dropped");

/** What is worth knowing about a player besides the name. @param {Player} player @param {Room} room */
export function tags(player, room) {
  const playing = room.status === "playing";
  const isLeftOut = playing ? player.seat === null : !room.next?.players.includes(player.id);
  const { view } = state;
  const sharers = room.players.filter(({ id }) => player.shares?.includes(id)).map(({ name }) => proper(name));
  return [
    view && isHere(view, player.id)
      ? t(isShared(view) ? "tag.this_device" : "tag.you")
      : sharers.length > 0 && t("tag.shares", { name: listOf(sharers) }),
    player.id === room.host && t("tag.host"),
    player.team !== null && t("tag.team", { name: teamLetter(player.team) }),
    player.level && t(`level.${player.level}`),
    player.left ? t("tag.left") : player.absent ? t("tag.absent") : !player.connected && t("tag.away"),
    player.poor_line && t("tag.poor_line"),
    playing && player.stand_in && player.seat !== null && t("tag.stand_in"),
    isLeftOut &&
      !player.left &&
      !player.absent &&
      (whyLeftOut(player) ||
        t(player.bench ? "tag.bench" : playing || player.connected ? "tag.waiting" : "tag.never_came")),
    player.ready && t("tag.ready"),
    player.relaxed && t("tag.relaxed"),
    player.head_start > 0 && t("tag.head_start", { count: player.head_start }),
  ].filter(Boolean);
}

/** @param {Player} player @param {Room} room */
export const nameAndTags = (player, room) =>
  h(
    "span.who",
    null,
    h("b", { dir: "auto", translate: "no" }, player.name),
    h("small", null, tags(player, room).join(" · ")),
  );

/** The games that a player has won. @param {{wins: number}} player */
export const tally = ({ wins }) =>
  wins > 0 && h("span.tally", { role: "img", "aria-label": t("rounds_won", { count: wins }) }, icon("crown"), wins);
