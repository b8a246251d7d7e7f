// The panel that slides over a screen. It is not modal, so that "UNO!" and "Catch" stay within reach.

import { h } from "../lib/dom.js";
import { proper } from "../lib/text.js";
import { invitation, inviteButton, roomInvitation } from "../lobby/invitation/invitation.js";
import { playerList } from "../lobby/players.js";
import { isShared, may, me, playerOf, reader, seated, takesPeople } from "../store/queries.js";
import { state } from "../store/store.js";
import { eventText, t } from "../store/words.js";
import { picture } from "../ui/cards.js";
import { button, closeSheet, iconButton, mainButton } from "../ui/controls.js";

const ONLY_TO_READ = ["rules", "log", "player"];
const WITHOUT_MENUS = ["confirm", "invite", "talk", "log", "players", "rules", "history", "result", "deck", "share"];
const BEGIN_WITH_TYPING = ["keep", "company"];
const loading = () => [h("p", null, t("trouble.waiting"))];

/** @param {Room} room */
function log(room) {
  const names = seated(room).map((player) => player.name);
  /** @param {RoomEvent} event */
  const line = (event) =>
    h(
      "li",
      null,
      eventText(event, names, reader(state.view)),
      event.cards &&
        h(
          ".left",
          null,
          event.cards.map((name) => picture(name)),
        ),
    );
  return h("ul.log", null, state.log.map(({ event }) => line(event)).reverse());
}

/** @param {Sheet & {name: "confirm"}} sheet */
function confirmation({ warning, label, act, more = [] }) {
  function agree() {
    closeSheet();
    act();
  }
  return [
    h("p", null, warning),
    h(".buttons", null, button(t("cancel"), closeSheet), mainButton(label, agree)),
    ...more,
  ];
}

/** @param {Sheet} sheet @param {View | null} view @returns {[string, Child[]] | undefined} its title and its content */
function contentOf(sheet, view) {
  if (sheet.name === "confirm") return [sheet.title, confirmation(sheet)];
  if (sheet.name === "invite")
    return [t("menu.invite"), view && !state.partyCode ? roomInvitation(view) : [invitation(state)]];
  if (sheet.name === "bundle") return state.parts.bundle?.offerSheet(sheet.link);
  if (!view) return;
  const [{ room }, { menus, rulebook, history, chat }] = [view, state.parts];
  const player = "player" in sheet ? playerOf(room, sheet.player) : me(view);
  switch (sheet.name) {
    case "menu":
      return [t("menu.title"), menus?.menu(view) ?? loading()];
    case "rules":
      return [t("rules.title"), rulebook?.rulebook(room.rules) ?? loading()];
    case "history":
      return [t("history.title"), history?.historySheet(room) ?? loading()];
    case "talk":
      return [t("talk.title"), chat?.chat(view, isShared(view) && menus?.speakerChoice(view)) ?? loading()];
    case "result":
    case "deck":
    case "share":
      return state.parts.scores?.resultSheet(sheet, view);
    case "company":
      return [t("device.add"), menus?.companySheet(view) ?? loading()];

    case "log":
      return [t("log.title"), [log(room)]];

    case "keep":
      return [t("keep.title"), menus?.keepSheet(room) ?? loading()];

    case "me":
      return (
        player && [t("me.title"), menus?.[may(view, "rename") ? "meSheet" : "playerSheet"](player, view) ?? loading()]
      );
    case "player":
      return player && [proper(player.name), menus?.playerSheet(player, view) ?? loading()];
    case "remove":
      return player && [t("player.remove", player), menus?.removeSheet(player, view) ?? loading()];
    default:
      return menus?.innerSheet(sheet, view);
  }
}

/** @param {View} view */
const players = (view) => [takesPeople(view.room) && inviteButton(), ...playerList(view)];

/** @param {Sheet} sheet @param {View | null} view */
export function sheetOver(sheet, view) {
  const [title, content] = contentOf(sheet, view) ?? [t("lobby.players"), view && players(view)];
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
        h("h2", { tabindex: -1, "data-focus": !BEGIN_WITH_TYPING.includes(sheet.name), dir: "auto" }, title),
        iconButton("close", t("close"), closeSheet),
      ),
      h(".content", { tabindex: ONLY_TO_READ.includes(sheet.name) ? 0 : null }, content),
    ),
  );
}

/** @param {Sheet} sheet */
export const needsMenus = ({ name }) => !WITHOUT_MENUS.includes(name);
