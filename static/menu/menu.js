// The menu: at most eight entries, each of which names what lies behind it.

import { h } from "../lib/dom.js";
import { backToParty, homeButton } from "../room/bars.js";
import { may, mayAddBot, takesPeople } from "../store/queries.js";
import { recall } from "../store/storage.js";
import { t } from "../store/words.js";
import { choice } from "../ui/choice.js";
import { opens } from "../ui/controls.js";
import { breakSheet, pauseAction } from "./break.js";
import { childHelpSheet } from "./child-help.js";
import { hasResults, keepSwitch } from "./host.js";

/** @param {"break" | "players" | "child" | "history" | "host" | "screens" | "settings" | "leave"} name of its sheet
 * @param {string} label @param {string} iconName @param {(string | false | null | undefined)[]} inside */
const entry = (name, label, iconName, ...inside) =>
  choice(name, label, inside.filter(Boolean).join(" · "), opens({ name }), iconName);

/** @param {View} view */
export function menu(view) {
  const { room, you } = view;
  const playing = room.status === "playing";
  return [
    h(
      ".choices.menu",
      null,
      (room.party || !you) && backToParty(view),
      breakSheet(view).some(Boolean) &&
        entry(
          "break",
          t("menu.break"),
          "pause",
          pauseAction(view) && t("pause.pause"),
          playing && may(view, "step_away") && t("menu.step_away"),
          may(view, "sit_out") && t("me.sit_out"),
        ),
      entry(
        "players",
        t("lobby.players"),
        "people",
        takesPeople(room) && t("menu.invite"),
        mayAddBot(view) && t("lobby.add_bot"),
        may(view, "rename") && t("me.title"),
      ),
      childHelpSheet(view).some(Boolean) && entry("child", t("menu.child"), "smile"),
      hasResults(room) && !room.party && entry("history", t("history.title"), "chart"),
      may(view, "set_room") &&
        entry(
          "host",
          t("host.title"),
          "crown",
          may(view, "end_round") && t("host.end_round"),
          may(view, "keep") && keepSwitch(room) && t("keep.title"),
        ),
      entry("screens", t("menu.screens"), "screen", t("menu.big_screen"), you && t("menu.transfer")),
      entry("settings", t("menu.settings"), "sliders", t("access.large"), t("menu.sound"), t("menu.language")),
      you && !room.party // a guest leaves from the party's own page
        ? entry(
            "leave",
            t("leave.confirm"),
            "leave",
            recall().attending && t("party.back"),
            t("menu.home"),
            t("menu.leave"),
          )
        : homeButton(),
    ),
  ];
}
