// The sheets that lead to one another, which load together when the first is opened.
import { h } from "../lib/dom.js";
import { linkBox, qrCode } from "../lobby/invitation/invitation.js";
import { whoLeaves, whoMoves } from "../shared-device/sheets.js";
import { t } from "../store/words.js";
import { breakSheet } from "./break.js";
import { childHelpSheet } from "./child-help.js";
import { hostSheet } from "./host.js";
import { leaveSheet } from "./leave.js";
import { screensSheet } from "./screens.js";
import { settingsSheet } from "./settings.js";

export { companySheet, sharedRules, speakerChoice } from "../shared-device/sheets.js";
export { keepSheet } from "./host.js";
export { meSheet } from "./me.js";
export { menu } from "./menu.js";
export { playerSheet } from "./player.js";
export { removeSheet } from "./remove.js";
export { fetchScreenPass } from "./screens.js";

/** One that only another of these opens.
 * @param {Sheet} sheet @param {View} view @returns {[string, Child[]] | undefined} its title and its content */
export function innerSheet(sheet, view) {
  switch (sheet.name) {
    case "break":
      return [t("menu.break"), breakSheet(view)];
    case "child":
      return [t("menu.child"), childHelpSheet(view, sheet.player)];
    case "screens":
      return [t("menu.screens"), screensSheet(view)];
    case "settings":
      return [t("menu.settings"), settingsSheet(view)];
    case "leave":
      return [t("leave.confirm"), leaveSheet(view)];
    case "host":
      return [t("host.title"), hostSheet(view)];
    case "who_leaves":
      return [t("device.who_leaves"), whoLeaves(view)];
    case "who_moves":
      return [t("device.who_moves"), whoMoves(view)];
    case "transfer":
      return [t("transfer.title"), [h("p", null, t("transfer.hint")), qrCode(sheet.link), linkBox(sheet.link)]];
  }
}
