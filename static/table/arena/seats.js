// The other players, in an arc in playing order.

import { h } from "../../lib/dom.js";
import { isMuted } from "../../room/muting.js";
import { factText } from "../../room/screen-reader.js";
import { exposures, may, seated, secondsTo, timeLeft } from "../../store/queries.js";
import { set, state } from "../../store/store.js";
import { listOf, t } from "../../store/words.js";
import { byFace, card, chip, otherSide } from "../../ui/cards.js";
import { icon } from "../../ui/icons.js";
import { tightName } from "../../ui/names.js";
import { avatar, moodIn, tags } from "../../ui/people.js";

const MOST_BACKS = 7;

/** Up the left side, over the top and down the right, as fractions of the free space.
 * @param {number} count @returns {[number, number][]} */
function arc(count) {
  const each = count < 4 ? 0 : count < 8 ? 1 : count < 10 ? 2 : 3;
  const over = count - 2 * each;
  const reach = Math.min(1, [0, 0, 0.56, each ? 0.7 : 0.92, 0.86, 1][over]);
  const side = [[], [0.62], [1, 0.57], [1, 0.68, 0.36]][each];
  /** @type {[number, number][]} */
  const top = Array.from({ length: over }, (_, index) => {
    const across = over > 1 ? ((2 * index) / (over - 1) - 1) * reach : 0;
    return [(across + 1) / 2, across ** 2 * (each > 2 || count === 3 ? 0.04 : 0.14)];
  });
  /** @param {number} x */
  const column = (x) => side.map((y) => /** @type {[number, number]} */ ([x, y]));
  return [...column(0), ...top, ...column(1).reverse()];
}

/** Open faces if the rules show them, or else the backs. @param {Game} game @param {number} seat */
function backs(game, seat) {
  const open = game.open?.[seat];
  const shown = [...(open ?? game.backs?.[seat] ?? [])].sort(byFace).slice(0, MOST_BACKS);
  const blanks = Array.from({ length: Math.min(game.counts[seat], MOST_BACKS) }, () => h("i", null, card(null)));
  const side = open ? game.side : otherSide(game.side);
  return h("span.backs", null, shown.length ? shown.map((name) => h("span", null, chip(name, side))) : blanks);
}

/** @param {Room} room @param {number} count */
export const nearsLimit = ({ rules }, count) => rules.knockout_at > 0 && count > rules.knockout_at * 0.75;

/** @param {Game} game @param {number} seat */
export function outText(game, seat) {
  const place = game.out.filter((other) => !game.knocked?.includes(other)).indexOf(seat) + 1;
  return game.out.includes(seat) && (place ? t("tag.place", { count: place }) : t("tag.knocked_out"));
}

/** Whoever cannot throw gets the player's sheet. @param {Player} player */
export function aimAt({ id }) {
  if (state.view && may(state.view, "react")) set({ aim: state.aim === id ? "" : id });
  else set({ sheet: { name: "player", player: id } });
}

/** @param {Player} player @param {Room} room @param {Game} game @param {[number, number]} place */
function seatOf(player, room, game, [x, y]) {
  const seat = Number(player.seat);
  const count = game.counts[seat];
  const onTurn = game.turn === seat;
  const exposed = exposures(game).find((exposure) => exposure.seat === seat);
  const out = outText(game, seat);
  const helps = [player.relaxed && "☺", player.head_start > 0 && `−${player.head_start}`].filter(Boolean).join("");
  const muted = isMuted(player.id);
  const facts = [
    out || t("cards", { count }),
    onTurn && t("tag.on_turn"),
    exposed && t("tag.exposed"),
    ...tags(player, room),
  ];
  return h(
    "li",
    { key: player.id, style: { "--x": x, "--y": y } },
    h(
      "button.seat",
      {
        "data-seat": seat,
        "data-on-turn": onTurn,
        "data-away": !player.connected,
        "data-out": Boolean(game.knocked?.includes(seat)),
        "data-aimed": state.aim === player.id,
        "data-last": count === 1,
        style: { "--left": onTurn ? timeLeft(room, game) : 1 },
        onclick: () => aimAt(player),
      },
      h("span.unseen", null, factText(player, listOf(facts.flatMap((fact) => fact || [])))),
      h(
        "span.ring",
        { "aria-hidden": true },
        avatar(player, moodIn(player, room, game)),
        !out && h("b.count", { "data-full": nearsLimit(room, count) }, count),
        (helps || muted) && !exposed && h("b.helps", null, helps, muted && icon("muted")),
        exposed && h("b.exposed", null, secondsTo(exposed.until)),
      ),
      h("span.name-room", { "aria-hidden": true }, tightName("seats", player, seated(room))),
      out ? h("span.out", { "aria-hidden": true }, out) : backs(game, seat),
    ),
  );
}

/** @param {Room} room @param {Game} game */
export function seats(room, game) {
  const all = seated(room);
  const others = game.seat === null ? all : [...all.slice(game.seat + 1), ...all.slice(0, game.seat)];
  const places = arc(others.length);
  return h(
    "ol.seats",
    { "aria-label": t("lobby.players"), "data-crowd": others.length > 3 ? "many" : "few" },
    others.map((player, index) => seatOf(player, room, game, places[index])),
  );
}
