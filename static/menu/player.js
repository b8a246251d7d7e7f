// One player up close: what can be seen of their cards, and what the host can do with their seat.

import { h } from "../lib/dom.js";
import { moveSeat } from "../lobby/players.js";
import { offerSeat } from "../room/actions.js";
import { send } from "../room/connection.js";
import { isMuted, mute } from "../room/muting.js";
import { isHere, may, members } from "../store/queries.js";
import { catalogue } from "../store/rules.js";
import { t } from "../store/words.js";
import { byFace, otherSide, picture } from "../ui/cards.js";
import { button, closeSheet, confirms, field, LEVELS, levelName, opens, select, toggle } from "../ui/controls.js";
import { avatar, tags, tally } from "../ui/people.js";

/** @param {Command} command */
export const sendsAndCloses = (command) => () => {
  send(command);
  closeSheet();
};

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

/** @param {Player} player */
export function helps({ id, bot, level, head_start, relaxed }) {
  const change = (/** @type {string} */ name) => (/** @type {Value} */ value) =>
    send({ type: "set_player", player: id, [name]: value });
  if (bot) return [field(t("lobby.level"), "", select(LEVELS, levelName, level ?? "", change("level")))];
  const sizes = [...Array(catalogue.numbers.head_start + 1).keys()];
  const label = (/** @type {number} */ count) => (count ? t("cards", { count }) : t("off"));
  return [
    field(t("player.head_start"), t("player.head_start.hint"), select(sizes, label, head_start, change("head_start"))),
    field(t("player.relaxed"), t("player.relaxed.hint"), toggle(relaxed, change("relaxed"))),
  ];
}

/** @param {Player} player @param {View} view */
function hostsControls(player, view) {
  const { id, name, bot, left } = player;
  const { room } = view;
  const playing = room.status === "playing";
  const isOther = id !== room.host;
  const makeHost = confirms(
    t("player.make_host", { name }),
    t("player.make_host.warning"),
    t("player.make_host", { name }),
    () => send({ type: "make_host", player: id }),
  );
  return [
    ...(may(view, "set_player") && !left ? helps(player) : []),
    may(view, "seat_order") &&
      !left &&
      !player.absent &&
      h(
        ".buttons",
        null,
        button(t("player.earlier"), () => moveSeat(room, id, -1)),
        button(t("player.later"), () => moveSeat(room, id, 1)),
      ),
    may(view, "stand_in") &&
      playing &&
      isOther &&
      !bot &&
      !player.stand_in &&
      player.seat !== null &&
      button(t("player.stand_in"), sendsAndCloses({ type: "stand_in", player: id }), "bot"),
    ...(isOther && player.unattended && may(view, "hand_over") ? handOver(player, view) : []),
    may(view, "make_host") && isOther && !bot && !left && button(t("player.make_host", { name }), makeHost, "crown"),
    may(view, "kick") &&
      player.removable &&
      button(t("player.remove", { name }), opens({ name: "remove", player: id }), "close"),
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
