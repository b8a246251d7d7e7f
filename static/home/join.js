// Joining a room by its link.

import { h, submitted } from "../lib/dom.js";
import { proper } from "../lib/text.js";
import { nextEvening, partyOffer } from "../room/bars.js";
import { go } from "../room/route.js";
import { showScreen } from "../room/screen.js";
import { pathOfDay } from "../store/days.js";
import { members, whyClosed } from "../store/queries.js";
import { summary } from "../store/rules.js";
import { shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { button, chips, mainButton, nameField } from "../ui/controls.js";
import { tightName } from "../ui/names.js";
import { avatar } from "../ui/people.js";
import { isCalled, joinRoom, knock, stopKnocking } from "./actions.js";
import { door } from "./door.js";

/** @param {Player} player */
const lostSeat = (player) =>
  h(
    "li.row",
    { key: player.id },
    avatar(player),
    h("b.who", { translate: "no" }, h("bdi", null, player.name)),
    button(t("knock.ask"), () => knock(player), undefined, { "aria-label": `${t("knock.ask")}: ${player.name}` }),
  );

/** Its table is for one, but a friend can play the same cards. @param {{day: string}} daily */
const dayOffer = ({ day }) => mainButton(t("daily.title"), () => go(pathOfDay(day), true));

/** @param {{room: Room, namesake?: string}} screen */
export function join({ room, namesake: typed = "" }) {
  const title = room.title ? proper(room.title) : t("join.title", { code: shownCode(room.code) });
  if (state.knock) {
    const { number, name } = state.knock;
    return door(
      title,
      t("knock.waiting", { name }),
      h(".panel", null, h("b.knock-number", null, number), button(t("cancel"), stopKnocking)),
    );
  }
  const here = members(room).filter(({ absent }) => !absent);
  const away = members(room).filter(({ unattended }) => unattended);
  const closed = whyClosed(room);
  // Whoever types the name of someone away is most likely them, and would lose their hand and record by joining.
  const awayAs = (/** @type {string} */ name) => away.find((one) => isCalled(one, name));
  const enter = (/** @type {string} */ name) =>
    awayAs(name) ? showScreen({ name: "join", room, namesake: name }) : joinRoom(name);
  const namesake = awayAs(typed);
  if (namesake) {
    const other = button(t("knock.other"), () => joinRoom(typed));
    return door(t("knock.title"), title, h(".panel", null, h("ul", null, lostSeat(namesake)), other));
  }
  return door(
    title,
    here.length ? t("lobby.count", { count: here.length }) : "",
    h(
      "ul.faces",
      null,
      here.map((player) => h("li", { key: player.id }, avatar(player), tightName("faces", player, here))),
    ),
    nextEvening(room),
    chips(summary(room.rules)),
    h(
      "form.panel",
      { onsubmit: submitted(({ name }) => closed || enter(name)) },
      closed && room.daily ? dayOffer(room.daily) : nameField(typed || undefined),
      closed
        ? h("p", { role: "status" }, refusalText(closed))
        : room.status === "playing" && !room.leftover && h("p", null, t("join.next_round")),
      !closed && h("button.button.main", null, t("join.join")),
      !room.private && button(t("join.watch"), () => go(`/r/${room.code}#watch`, true), "eye"),
      partyOffer(room),
    ),
    away.length > 0 && h("section.panel", null, h("h2", null, t("knock.title")), h("ul", null, away.map(lostSeat))),
    state.parts.ended?.forgetting(),
  );
}
