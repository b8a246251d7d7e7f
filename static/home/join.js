// Joining a room by its link.

import { h, submitted } from "../lib/dom.js";
import { proper } from "../lib/text.js";
import { loadPart } from "../net/parts.js";
import { nextEvening } from "../room/bars.js";
import { go } from "../room/route.js";
import { members, present, whyClosed } from "../store/queries.js";
import { summary } from "../store/rules.js";
import { shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, chips } from "../ui/controls.js";
import { tightName } from "../ui/names.js";
import { avatar } from "../ui/people.js";
import { joinRoom } from "./actions.js";
import { door, guestNameField, lostSeat } from "./door.js";

/** @param {JoinScreen} screen */
export function join(screen) {
  const [{ room }, { asking, ended }] = [screen, state.parts];
  const title = room.title ? proper(room.title) : t("join.title", { code: shownCode(room.code) });
  const here = present(room);
  const away = members(room)
    .filter(({ unattended }) => unattended)
    .map((player) => lostSeat(player, () => loadPart("asking").then((part) => part.claim(player.id))));
  const entry = whyClosed(room)
    ? asking?.askButton(screen)
    : [
        room.status === "playing" && !room.leftover && h("p", null, t("join.next_round")),
        h("button.button.main", null, t("join.join")),
      ];
  return (
    asking?.question(screen, title) ??
    door(
      title,
      here.length ? t("lobby.count", { count: here.length }) : "",
      h(
        "ul.faces",
        null,
        here.map((player) => h("li", { key: player.id }, avatar(player), tightName("faces", player, here))),
      ),
      nextEvening(room),
      chips(summary(room.rules)),
      asking?.refusalNote(screen),
      h(
        "form.panel",
        { onsubmit: submitted(({ name }) => joinRoom(name)) },
        !room.daily && guestNameField(),
        ...(entry ?? []),
        !room.private && button(t("join.watch"), () => go(`/r/${room.code}#watch`, true), "eye"),
      ),
      away.length > 0 && h("section.panel", null, h("h2", null, t("knock.title")), h("ul", null, away)),
      ended?.forgetting(),
    )
  );
}
