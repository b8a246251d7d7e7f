// A standing table's new evening, with the last one's game unfinished. Those who have come choose.

import { h } from "../lib/dom.js";
import { explain } from "../net/api.js";
import { bar, takeSeat } from "../room/bars.js";
import { send, sends } from "../room/connection.js";
import { may, members, playerOf } from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, mainButton } from "../ui/controls.js";
import { avatar, nameAndTags } from "../ui/people.js";
import { verdictPanel } from "../ui/verdict.js";
import { inviteButton } from "./invitation/invitation.js";

/** If those present cannot be dealt in as they are, the lobby opens and says why. */
function newGame() {
  const isOpen = () => Boolean(state.view?.room.leftover);
  send({ type: "start" }, (refusal) => refusal && isOpen() && send({ type: "new_match" }, explain, isOpen), isOpen);
}

/** @param {View} view */
export function leftover(view) {
  const { room, you } = view;
  const host = playerOf(room, room.host);
  const mayBegin = may(view, "start");
  const here = members(room).filter(({ connected }) => connected);
  return [
    bar(view),
    h(
      "main.page.leftover",
      { inert: Boolean(state.sheet) },
      verdictPanel(
        null,
        h("h1", { tabindex: -1, "data-focus": true }, t("leftover.title")),
        h("p", null, room.status === "playing" ? t("leftover.round") : t("leftover.game")),
      ),
      h(
        "section.panel",
        null,
        h(".row.heading-row", null, h("h2", null, t("leftover.here")), inviteButton()),
        h(
          "ul",
          null,
          here.map((player) => h("li.row", { key: player.id }, avatar(player), nameAndTags(player, room))),
        ),
      ),
      h(
        ".start",
        null,
        you && !mayBegin && h("p.note", { role: "status" }, t("leftover.host", host)),
        may(view, "carry_on") ? button(t("leftover.carry_on"), sends({ type: "carry_on" })) : takeSeat(room),
        mayBegin && mainButton(t("leftover.new"), newGame),
      ),
    ),
  ];
}
