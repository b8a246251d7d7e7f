// One player up close: what can be seen of their cards, and what the host can do with their seat.

import { h } from "../lib/dom.js";
import { moveSeat } from "../lobby/players.js";
import { offerSeat } from "../room/actions.js";
import { send } from "../room/connection.js";
import { isMuted, mute } from "../room/muting.js";
import { isHere, may, members } from "../store/queries.js";
import { t } from "../store/words.js";
import { byFace, otherSide, picture } from "../ui/cards.js";
import { button, confirms, field, LEVELS, levelName, opens, select, toggle } from "../ui/controls.js";
import { avatar, tags, tally } from "../ui/people.js";
import { sendsAndCloses } from "./break.js";

/** @param {Player} player @param {View} view */
function handOver({ id, connected }, view) {
  const { room } = view;
  /** @param {Player} heir */
  const givesTo = (heir) =>
    confirms(t("player.give_to", heir), t("player.give_to.warning", heir), t("player.give_to", heir), () =>
      send({ type: "hand_over", player: id, to: heir.id }),
    );
  /** @param {Player} other */
  const isFree = (other) => room.status !== "playing" || other.seat === null;
  const heirs = members(room).filter(
    (other) => isFree(other) && !other.bot && other.connected && ![id, room.host].includes(other.id),
  );
  return [
    h("p", null, t("player.unattended")),
    ...heirs.map((heir) => button(t("player.give_to", heir), givesTo(heir), "people")),
    !connected && may(view, "seat_link") && button(t("player.give_link"), () => offerSeat(id), "share"),
  ];
}

/** @param {Player} bot */
const levelChoice = ({ id, level }) =>
  field(
    t("lobby.level"),
    "",
    select(LEVELS, levelName, level ?? "", (level) => send({ type: "set_player", player: id, level })),
  );

/** A bot loses nothing between rounds, so nobody is asked. @param {Player} player @param {Room} room */
const removes = ({ id, bot }, { status }) =>
  bot && status !== "playing" ? sendsAndCloses({ type: "kick", player: id }) : opens({ name: "remove", player: id });

/** @param {Player} player @param {View} view */
function hostsControls(player, view) {
  const { id, name, bot, left } = player;
  const { room } = view;
  const isOther = id !== room.host;
  const makeHost = confirms(
    t("player.make_host", { name }),
    t("player.make_host.warning"),
    t("player.make_host", { name }),
    () => send({ type: "make_host", player: id }),
  );
  return [
    may(view, "set_player") &&
      !left &&
      (bot ? levelChoice(player) : button(t("menu.child"), opens({ name: "child", player: id }), "smile")),
    may(view, "seat_order") &&
      !left &&
      !player.absent &&
      h(
        ".buttons",
        null,
        button(t("player.earlier"), () => moveSeat(room, id, -1)),
        button(t("player.later"), () => moveSeat(room, id, 1)),
      ),
    ...(isOther && player.unattended && may(view, "hand_over") ? handOver(player, view) : []),
    may(view, "make_host") && isOther && !bot && !left && button(t("player.make_host", { name }), makeHost, "crown"),
    may(view, "kick") && player.removable && button(t("player.remove", { name }), removes(player, room), "close"),
  ];
}

/** @param {Player} player @param {View} view */
export function playerSheet(player, view) {
  const { room, game } = view;
  const seat = room.status === "playing" ? (player.seat ?? -1) : -1;
  const count = game?.counts[seat];
  const facts = [count && t("cards", { count }), t("points", { count: player.score }), ...tags(player, room)];
  /** @param {string} title @param {string[] | null | undefined} cards @param {Side} side */
  const shown = (title, cards, side) =>
    cards?.length
      ? [
          h("h3", null, title),
          h(
            ".left",
            null,
            [...cards].sort(byFace).map((name) => picture(name, side)),
          ),
        ]
      : [];
  return [
    h(".row", null, avatar(player), h("p.who", null, facts.filter(Boolean).join(" · ")), tally(player)),
    ...(game ? shown(t("player.open"), game.open?.[seat], game.side) : []),
    ...(game ? shown(t("player.backs"), game.backs?.[seat], otherSide(game.side)) : []),
    !isHere(view, player.id) &&
      field(
        t("player.mute", player),
        t("player.mute.hint"),
        toggle(isMuted(player.id), (muted) => mute(player.id, muted)),
      ),
    ...hostsControls(player, view),
  ];
}
