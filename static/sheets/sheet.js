// The panel that slides over a screen. It is not modal, so that "UNO!" and "Catch" stay within reach.

import { h } from "../base/dom.js";
import { SITE } from "../base/site.js";
import { later } from "../flow/later.js";
import { button, closeSheet, iconButton, mainButton } from "../parts/controls.js";
import { playerList } from "../parts/players.js";
import { invitation, linkBox, qrCode } from "../parts/share.js";
import { me, playerOf, seated, state } from "../state/state.js";
import { eventText, t } from "../state/words.js";
import { hostingSheet, titleForm } from "./hosting.js";
import { meSheet } from "./me.js";
import { menu } from "./menu.js";
import { playerSheet } from "./player.js";
import { talk } from "./talk.js";

const ONLY_TO_READ = ["rules", "log", "player"];
const rulebook = later(() => import("./rulebook.js"));
const history = later(() => import("./history.js"));
const loading = () => [h("p", null, t("trouble.waiting"))];

/** @param {Room} room */
function log(room) {
  const names = seated(room).map((player) => player.name);
  return h("ul.log", null, state.log.map(({ event }) => h("li", null, eventText(event, names))).reverse());
}

/** @param {Sheet & {name: "confirm"}} sheet */
function confirmation({ warning, label, act }) {
  function agree() {
    closeSheet();
    act();
  }
  return [h("p", null, warning), h(".buttons", null, button(t("cancel"), closeSheet), mainButton(label, agree))];
}

/** @param {Sheet} sheet @param {View} view @returns {[string, Child[]] | undefined} its title and its content */
function contentOf(sheet, view) {
  const { room } = view;
  const player = sheet.name === "player" ? playerOf(room, sheet.player) : me(view);
  switch (sheet.name) {
    case "menu":
      return [t("menu.title"), menu(view)];
    case "rules":
      return [t("rules.title"), rulebook()?.rulebook(room.rules) ?? loading()];
    case "history": {
      const module = history();
      return [t("history.title"), module && state.history ? module.historySheet(state.history) : loading()];
    }
    case "invite":
      return [t("menu.invite"), [invitation(room)]];
    case "talk":
      return [t("talk.title"), talk(view)];
    case "log":
      return [t("log.title"), [log(room)]];
    case "table":
      return [t("host.title"), hostingSheet(room)];
    case "keep":
      return [
        t("keep.title"),
        [h("p", null, t("keep.hint", { count: SITE.keepDays })), titleForm(room, t("keep.confirm"), { keep: true })],
      ];
    case "confirm":
      return [sheet.title, confirmation(sheet)];
    case "transfer":
      return [t("transfer.title"), [h("p", null, t("transfer.hint")), qrCode(sheet.link), linkBox(sheet.link)]];
    case "me":
      return player && [t("me.title"), meSheet(player, view)];
    case "player":
      return player && [player.name, playerSheet(player, view)];
  }
}

/** @param {Sheet} sheet @param {View} view */
export function sheetOver(sheet, view) {
  const [title, content] = contentOf(sheet, view) ?? [t("lobby.players"), playerList(view)];
  return h(
    ".scrim",
    {
      means: sheet.name,
      onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeSheet(),
    },
    h(
      "section.sheet",
      { key: sheet.name, "data-sheet": sheet.name, role: "dialog", "aria-label": title },
      h(
        ".heading",
        null,
        h("h2", { tabindex: -1, "data-focus": sheet.name !== "keep", dir: "auto" }, title),
        iconButton("close", t("close"), closeSheet),
      ),
      h(".content", { tabindex: ONLY_TO_READ.includes(sheet.name) ? 0 : null }, content),
    ),
  );
}
