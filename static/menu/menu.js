// The menu, with this browser's own settings.

import { h } from "../lib/dom.js";
import { address, SITE } from "../lib/site.js";
import { addToDevice } from "../lobby/players.js";
import { codeOf, request } from "../net/api.js";
import { offerBundle } from "../net/seats.js";
import { canNotify } from "../net/service-worker.js";
import { leaveRoom, switchSeat } from "../room/actions.js";
import { backToParty, homeButton } from "../room/bars.js";
import { myToken } from "../room/connection.js";
import { chooseOrder, ORDERS, orderOf } from "../room/hand-order.js";
import { coverSwitch } from "../shared-device/sheets.js";
import { isShared, may } from "../store/queries.js";
import { recall, remember, shownCode } from "../store/storage.js";
import { notify, set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, confirms, field, languageSelect, opens, select, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { sound } from "../ui/sound.js";
import { accessChoices } from "./accessibility.js";
import { sendsAndCloses } from "./player.js";

/** @param {boolean} wanted */
async function setNotifying(wanted) {
  const notifies = wanted && (await Notification.requestPermission()) === "granted";
  if (wanted && !notifies) notify(t("menu.notify.blocked"));
  remember({ notifies });
}

const volume = () =>
  h("input", {
    type: "range",
    max: 10,
    value: recall().volume * 10,
    onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
      remember({ volume: target.valueAsNumber / 10 });
      sound("lay");
    },
  });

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

/** @param {View} view */
export function menu(view) {
  const { room, you, game } = view;
  const { quiet, unmarked, notifies, spares, hidesCode } = recall();
  const ownSeat = !room.party && you; // a guest leaves from the party's own page
  const leave = confirms(t("menu.leave"), t("leave.warning"), t("leave.confirm"), () => leaveRoom("leave"));
  return [
    h(
      ".menu",
      null,
      room.status === "playing" &&
        game?.seat != null &&
        may(view, "step_away") &&
        button(t("menu.step_away"), sendsAndCloses({ type: "step_away" }), "away"),
      backToParty(view),
      !room.party && button(t("menu.invite"), opens({ name: "invite" }), "share"),
      button(t("lobby.players"), opens({ name: "players" }), "people"),
      may(view, "rename") && button(t("me.title"), opens({ name: "me" }), "pen"),
      room.round > 0 && !room.party && button(t("history.title"), opens({ name: "history" }), "chart"),
      may(view, "set_room") && button(t("host.title"), opens({ name: "table" }), "crown"),
      addToDevice(view),
      you &&
        button(t("menu.transfer"), ownSeat && isShared(view) ? opens({ name: "who_moves" }) : offerBundle, "phone"),
      ((you && spares[room.code]) || []).map((spare) =>
        button(t("menu.switch", spare), () => switchSeat(spare), "turn"),
      ),
      h("a.button", { href: tvAddress(view), target: "_blank" }, icon("screen"), t("menu.big_screen")),
      homeButton(),
      ownSeat && button(t("menu.leave"), isShared(view) ? opens({ name: "who_leaves" }) : leave, "leave"),
    ),
    isShared(view) && coverSwitch(),
    room.private &&
      state.screenPass &&
      h(
        "p.field",
        null,
        h("b", null, t("private.pass")),
        h("b.pass", { translate: "no" }, shownCode(state.screenPass)),
      ),
    field(
      t("menu.sound"),
      "",
      toggle(!quiet, (on) => remember({ quiet: !on })),
    ),
    !quiet && field(t("menu.volume"), "", volume()),
    field(
      t("menu.marks"),
      "",
      toggle(!unmarked, (on) => remember({ unmarked: !on })),
    ),
    you &&
      field(
        t("menu.order"),
        "",
        select(
          ORDERS,
          (order) => t(`order.${order}`),
          orderOf(game),
          (order) => chooseOrder(order, game),
          { name: "order" },
        ),
      ),
    you && canNotify() && field(t("menu.notify"), "", toggle(notifies, setNotifying)),
    field(
      t("menu.hide_code"),
      t("menu.hide_code.hint"),
      toggle(hidesCode, (on) => remember({ hidesCode: on })),
    ),
    field(t("menu.language"), "", languageSelect()),
    ...accessChoices(view),
    h("small", { translate: "no" }, `Lastcard ${SITE.version}`),
  ];
}
