// The list of players, with what the host can do to it.

import { h } from "../lib/dom.js";
import { draggable } from "../lib/drag.js";
import { send } from "../room/connection.js";
import { isFixedTable, isHere, may, members } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, doorChoice, iconButton, LEVELS, levelName, opens, select } from "../ui/controls.js";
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

/** @param {Player} player @param {View} view */
function row(player, view) {
  const { id, name } = player;
  const { room } = view;
  const between = room.status !== "playing";
  const remove =
    player.bot && between ? () => send({ type: "kick", player: id }) : opens({ name: "remove", player: id });
  return h(
    "li.row",
    { key: id, "data-player": between && id },
    may(view, "seat_order") && !player.absent && members(room).length > 1 && handle(player, room),
    h(
      "button.row",
      { onclick: opens({ name: isHere(view, id) ? "me" : "player", player: id }) },
      avatar(player),
      nameAndTags(player, room),
      tally(player),
      isHere(view, id) && icon("pen"),
    ),
    may(view, "kick") && player.removable && iconButton("close", t("player.remove", { name }), remove),
  );
}

/** @param {View} view */
export const addToDevice = ({ you, room }) =>
  you && !room.party && !isFixedTable(room) && button(t("device.add"), opens({ name: "company" }), "people");

/** @param {Room} room */
const doorOf = ({ locked, listed }) => (locked ? "asked" : listed ? "server" : "link");

/** @param {string} door */
const chooseDoor = (door) =>
  send({ type: "set_room", locked: door === "asked", private: door === "asked", listed: door === "server" });

/** @param {View} view */
export const playerList = (view) => [
  h(
    "ul.players",
    null,
    inOrder(view.room).map((player) => row(player, view)),
  ),
  may(view, "add_bot") &&
    h(
      ".buttons",
      null,
      button(t("lobby.add_bot"), () => send({ type: "add_bot", level: state.botLevel, add_seat: true }), "plus"),
      view.room.players.some(({ bot }) => bot) &&
        select(LEVELS, levelName, state.botLevel, (botLevel) => set({ botLevel }), {
          name: "level",
          "aria-label": t("lobby.level"),
        }),
    ),
  addToDevice(view),
  may(view, "lock") && doorChoice(["link", "asked", "server"], doorOf(view.room), chooseDoor),
];
