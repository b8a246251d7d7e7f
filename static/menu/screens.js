// This room on other screens: a TV, or another device of mine.

import { h } from "../lib/dom.js";
import { address } from "../lib/site.js";
import { publicAddress } from "../lobby/invitation/invitation.js";
import { codeOf, request } from "../net/api.js";
import { offerBundle } from "../net/seats.js";
import { switchSeat } from "../room/actions.js";
import { myToken } from "../room/connection.js";
import { isShared } from "../store/queries.js";
import { recall, shownCode } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, opens } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @type {Sheet | null} the opening of the menu for which the pass was asked */
let askedFor = null;

/** Called after each drawing. It asks once for each opening of the menu. */
export function fetchScreenPass() {
  const { sheet, view, code } = state;
  if (sheet?.name !== "menu" || sheet === askedFor || !view?.you || view.room.party) return;
  askedFor = sheet;
  request(`/rooms/${code}`, undefined, myToken()).then(
    (/** @type {Room} */ { screen }) => state.code === code && set({ screenPass: screen ?? "" }),
    codeOf,
  );
}

/** The link always has the pass, so that its TV stays when the room is made private. @param {View} view */
function tvAddress({ room: { code, party } }) {
  if (party) return address(`/r/${party.code}/tv`); // a table lasts only for one heat
  return address(`/r/${code}/tv${state.screenPass && `#screen=${state.screenPass}`}`);
}

const typedAddress = () => publicAddress("/tv").replace(/^http:\/\//, "");

/** @param {View} view */
export function screensSheet(view) {
  const { room, you } = view;
  const moves = isShared(view) && !room.party ? opens({ name: "who_moves" }) : offerBundle;
  return [
    h("a.button", { href: tvAddress(view), target: "_blank" }, icon("screen"), t("menu.big_screen")),
    h("p", null, t("tv.how", { address: typedAddress(), code: shownCode(room.party?.code ?? room.code) })),
    room.private &&
      state.screenPass &&
      h(
        "p.field",
        null,
        h("b", null, t("private.pass")),
        h("b.pass", { translate: "no" }, shownCode(state.screenPass)),
      ),
    you && button(t("menu.transfer"), moves, "phone"),
    ...((you && recall().spares[room.code]) || []).map((spare) =>
      button(t("menu.switch", spare), () => switchSeat(spare), "turn"),
    ),
  ];
}
