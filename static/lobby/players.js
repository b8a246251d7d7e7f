// The list of players, with what the host can do to it.

import { h } from "../lib/dom.js";
import { draggable } from "../lib/drag.js";
import { send } from "../room/connection.js";
import { isHere, may, mayAddBot, members, takesPeople } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, opens } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { avatar, nameAndTags, tally } from "../ui/people.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {Room} room */
function inOrder(room) {
  const place = (/** @type {Player} */ { id }) => state.sentOrder?.indexOf(id) ?? 0;
  return members(room).sort((a, b) => Number(a.absent) - Number(b.absent) || place(a) - place(b));
}

/** @param {Room} room @param {string} id @param {number} steps */
export function moveSeat(room, id, steps) {
  const players = inOrder(room).map((player) => player.id);
  const from = players.indexOf(id);
  players.splice(Math.max(0, from + steps), 0, ...players.splice(from, 1));
  set({ sentOrder: players });
  send({ type: "seat_order", players }, () => state.sentOrder === players && set({ sentOrder: null }));
}

/** @param {Player} player @param {Room} room */
const handle = ({ id, name }, room) =>
  h(
    "button.round.handle",
    {
      "aria-label": t("player.move", { name }),
      onclick: opens({ name: "player", player: id }),
      onpointerdown: draggable(({ y }, element) =>
        moveSeat(room, id, Math.round(y / (element.parentElement?.offsetHeight ?? 1))),
      ),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (!STEPS[event.key]) return;
        event.preventDefault();
        moveSeat(room, id, STEPS[event.key]);
      },
    },
    icon("grip"),
  );

/** The order matters most with teams. Without them, a player's sheet changes it.
 * @param {Player} player @param {View} view */
function row(player, view) {
  const { id } = player;
  const { room } = view;
  return h(
    "li.row",
    { key: id, "data-player": room.status !== "playing" && id },
    room.rules.teams > 0 && may(view, "seat_order") && !player.absent && handle(player, room),
    h(
      "button.row",
      { onclick: opens({ name: isHere(view, id) ? "me" : "player", player: id }) },
      avatar(player),
      nameAndTags(player, room),
      tally(player),
      icon(isHere(view, id) ? "pen" : "next"),
    ),
  );
}

/** It is as strong as the last one, whose sheet has the level. @param {Room} room */
function addBot(room) {
  const level = members(room).reduce((last, { level }) => level ?? last, "normal");
  send({ type: "add_bot", level, add_seat: true });
}

/** @param {View} view @param {Room} room */
export const playerList = (view, room = view.room) => [
  h(
    "ul.players",
    null,
    inOrder(room).map((player) => row(player, view)),
  ),
  h(
    ".buttons.adding",
    null,
    mayAddBot(view) && button(t("lobby.add_bot"), () => addBot(room), "bot"),
    view.you && takesPeople(room) && button(t("device.add"), opens({ name: "company" }), "people"),
  ),
];
