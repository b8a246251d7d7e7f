// The rooms that are open to anyone on this server.

import { h } from "../lib/dom.js";
import { recall, shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";

/** A full room still opens, since its door offers to watch or to ask.
 * @param {Sent.ListedRoom} room @param {(code: string) => void} enter */
function listedRoom({ code, title, players, seats, status }, enter) {
  const isFull = players >= seats;
  const remark = isFull ? t("refused.room_full") : status === "playing" && t("listed.playing");
  return h(
    "li",
    { key: code },
    h(
      "button.row",
      { onclick: () => enter(code) },
      h(
        "span.who",
        null,
        h("b", { dir: "auto", translate: "no" }, title || t("join.title", { code: shownCode(code) })),
        h("small", null, [t("lobby.count", { count: players }), remark].filter(Boolean).join(" · ")),
      ),
      isFull ? icon("next") : h("span.listed-join", null, t("join.join")),
    ),
  );
}

/** Those in which this browser has a seat are under "Your rooms". @param {(code: string) => void} enter */
export function listedRooms(enter) {
  const rooms = state.listedRooms.filter(({ code }) => !recall().tokens[code]);
  return (
    rooms.length > 0 &&
    h(
      "section.panel.listed",
      null,
      h("h2", null, t("listed.title")),
      h(
        "ul",
        null,
        rooms.map((room) => listedRoom(room, enter)),
      ),
    )
  );
}
