// The sheets that lead to one another, which load together when the first is opened.
import { h } from "../lib/dom.js";
import { linkBox, qrCode } from "../lobby/invitation/invitation.js";
import { whoLeaves, whoMoves } from "../shared-device/sheets.js";
import { t } from "../store/words.js";
import { hostSheet } from "./host.js";

export { companySheet, sharedRules, speakerChoice } from "../shared-device/sheets.js";
export { keepSheet } from "./host.js";
export { meSheet } from "./me.js";
export { fetchScreenPass, menu } from "./menu.js";
export { playerSheet } from "./player.js";
export { removeSheet } from "./remove.js";

/** One that only another of these opens.
 * @param {Sheet} sheet @param {View} view @returns {[string, Child[]] | undefined} its title and its content */
export function innerSheet(sheet, view) {
  switch (sheet.name) {
    case "table":
      return [t("host.title"), hostSheet(view)];
    case "who_leaves":
      return [t("device.who_leaves"), whoLeaves(view)];
    case "who_moves":
      return [t("device.who_moves"), whoMoves(view)];
    case "transfer":
      return [t("transfer.title"), [h("p", null, t("transfer.hint")), qrCode(sheet.link), linkBox(sheet.link)]];
  }
}
