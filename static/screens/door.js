// The screens at the door of a room: joining it, and why it has closed.

import { card } from "../art/cards.js";
import { h, submitted } from "../base/dom.js";
import { joinRoom, knock, stopKnocking } from "../flow/entry.js";
import { go, takeOtherSeat } from "../flow/route.js";
import { attempt } from "../net/api.js";
import { button, chips, footer, homeButton, mainButton, nameField } from "../parts/controls.js";
import { avatar } from "../parts/people.js";
import { summary } from "../state/rules.js";
import { members, state, whyClosed } from "../state/state.js";
import { refusalText, t } from "../state/words.js";

const FAN = ["blue-reverse", "green-7", "red-1", "yellow-draw2", "pink-flip"];
const NO_WAY_BACK = ["no_such_room", "room_unreadable", "not_found", "deleted"];

/** @param {string} title @param {string} line @param {Children} content */
export const door = (title, line, ...content) => [
  h(
    "main.door",
    { key: title },
    h(
      ".hero",
      null,
      h(
        ".fan",
        null,
        FAN.map((name, index) => h("span", { style: { "--i": index - 2 } }, card(name))),
      ),
      h("h1", { tabindex: -1, "data-focus": !state.bigScreen, dir: "auto" }, title),
      h("p", null, line),
    ),
    h(".ways", null, ...content),
  ),
  footer(),
];

/** @param {Player} player */
const lostSeat = (player) =>
  h(
    "li.row",
    { key: player.id },
    avatar(player),
    h("b.who", { dir: "auto" }, player.name),
    button(t("knock.ask"), () => knock(player), undefined, { "aria-label": `${t("knock.ask")}: ${player.name}` }),
  );

/** @param {Room} room */
export function join(room) {
  const title = room.title || t("join.title", { code: room.code });
  if (state.knock) {
    const { number, name } = state.knock;
    return door(
      title,
      t("knock.waiting", { name }),
      h(".panel", null, h("b.knock-number", null, number), button(t("cancel"), stopKnocking)),
    );
  }
  const here = members(room).filter(({ absent }) => !absent);
  const away = members(room).filter(({ connected, stand_in, bot }) => !bot && (!connected || stand_in));
  const closed = whyClosed(room);
  return door(
    title,
    t("lobby.count", { count: here.length }),
    h(
      "ul.faces",
      null,
      here.map((player) => h("li", { key: player.id }, avatar(player), h("bdi", null, player.name))),
    ),
    chips(summary(room.rules)),
    h(
      "form.panel",
      { onsubmit: submitted(({ name }) => closed || joinRoom(name)) },
      nameField(),
      closed
        ? h("p", { role: "status" }, refusalText(closed))
        : room.status === "playing" && h("p", null, t("join.next_round")),
      !closed && h("button.button.main", null, t("join.join")),
      button(t("join.watch"), () => go(`/r/${room.code}#watch`, true), "eye"),
    ),
    away.length > 0 && h("section.panel", null, h("h2", null, t("knock.title")), h("ul", null, away.map(lostSeat))),
  );
}

/** @param {{key: string, name: string}} rival */
export const twoSeats = (rival) =>
  door(
    t("rival.title"),
    t("rival.text", rival),
    h(
      ".panel",
      null,
      mainButton(t("rival.keep", rival), () => go(`/r/${state.code}`, true)),
      button(t("rival.take"), () => attempt(() => takeOtherSeat(rival))),
    ),
  );

/** @param {string} why */
export function ended(why) {
  const again = why === "taken_over" ? t("ended.play_here") : t("ended.again");
  const back = !NO_WAY_BACK.includes(why) && mainButton(again, () => go(`/r/${state.code}`, true));
  return door(t("ended.title"), refusalText(why), h(".panel", null, back, homeButton()));
}

export const loading = () => door("Lastcard", t("trouble.connecting"));
