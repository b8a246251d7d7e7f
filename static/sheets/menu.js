// The menu, with this browser's own settings.

import { icon } from "../art/icons.js";
import { sound } from "../art/sound.js";
import { h } from "../base/dom.js";
import { address, SITE } from "../base/site.js";
import { canNotify, setNotifying } from "../flow/device.js";
import { leaveRoom, switchSeat } from "../flow/entry.js";
import { openHistory } from "../flow/looking-back.js";
import { button, confirms, field, homeButton, languageSelect, opens, toggle } from "../parts/controls.js";
import { recall, remember } from "../state/memory.js";
import { isHost, set } from "../state/state.js";
import { t } from "../state/words.js";
import { offerSeat, sendsAndCloses } from "./player.js";

/** @param {Parameters<typeof remember>[0]} changes */
function change(changes) {
  remember(changes);
  set();
}

const volume = () =>
  h("input", {
    type: "range",
    max: 10,
    value: recall().volume * 10,
    onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
      change({ volume: target.valueAsNumber / 10 });
      sound("played");
    },
  });

/** @param {View} view */
export function menu(view) {
  const { room, you, game } = view;
  const { quiet, unmarked, notifies, spares } = recall();
  const leave = confirms(t("menu.leave"), t("leave.warning"), t("leave.confirm"), () => leaveRoom("leave"));
  return [
    h(
      ".menu",
      null,
      room.status === "playing" &&
        game?.seat != null &&
        button(t("menu.step_away"), sendsAndCloses({ type: "step_away" }), "away"),
      button(t("menu.invite"), opens({ name: "invite" }), "share"),
      button(t("lobby.players"), opens({ name: "players" }), "people"),
      you && button(t("me.title"), opens({ name: "me" }), "pen"),
      room.round > 0 && button(t("history.title"), () => openHistory(), "chart"),
      isHost(view) && button(t("host.title"), opens({ name: "table" }), "crown"),
      you && button(t("menu.transfer"), () => offerSeat(you), "phone"),
      ((you && spares[room.code]) || []).map((spare) =>
        button(t("menu.switch", spare), () => switchSeat(spare), "turn"),
      ),
      h("a.button", { href: address(`/r/${room.code}/tv`), target: "_blank" }, icon("screen"), t("menu.big_screen")),
      homeButton(),
      you && button(t("menu.leave"), leave, "leave"),
    ),
    field(
      t("menu.sound"),
      "",
      toggle(!quiet, (on) => change({ quiet: !on })),
    ),
    !quiet && field(t("menu.volume"), "", volume()),
    field(
      t("menu.marks"),
      "",
      toggle(!unmarked, (on) => change({ unmarked: !on })),
    ),
    you && canNotify() && field(t("menu.notify"), "", toggle(notifies, setNotifying)),
    field(t("menu.language"), "", languageSelect()),
    h("small", null, `Lastcard ${SITE.version}`),
  ];
}
