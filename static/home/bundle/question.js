// The screen of a bundle's link: what would arrive, and what it would replace.

import { h } from "../../lib/dom.js";
import { SITE } from "../../lib/site.js";
import { proper } from "../../lib/text.js";
import { homeButton } from "../../room/bars.js";
import { go } from "../../room/route.js";
import { recall, shownCode } from "../../store/storage.js";
import { t, together } from "../../store/words.js";
import { button, chips, levelName, mainButton } from "../../ui/controls.js";
import { streak } from "../daily.js";
import { door } from "../door.js";
import { take } from "./taking.js";

export { offer, offerSheet } from "./offering.js";
export { openLink } from "./taking.js";

/** @typedef {import("./taking.js").Question} Question */

/** @param {import("./merging.js").Clash} clash @param {Partial<Stored>} arrived */
function clashText({ field, entry = "" }, { name, language = "" }) {
  /** @param {string} what @param {unknown} old @param {unknown} next */
  const change = (what, old, next) => t("bundle.change", { what, old: proper(old), next: proper(next) });
  const languageName = (/** @type {string} */ code) => SITE.languages[code] ?? code;
  switch (field) {
    case "name":
      return change(t("home.name"), recall().name, name);
    case "language":
      return change(t("menu.language"), languageName(recall().language), languageName(language));
    case "presets":
      return t("bundle.preset", { name: entry });
    case "rules":
    case "chosen":
      return t("bundle.rules");
    case "record":
      return t("bundle.record", { level: levelName(entry) });
    default:
      return t("bundle.settings");
  }
}

/** @param {Question} question */
function summary({ arrived: { name, tokens, parties }, days }) {
  const [rooms, inARow] = [Object.keys({ ...tokens, ...parties }).length, streak(days)];
  return chips([
    ...(name ? [proper(name)] : []),
    ...(rooms ? [t("bundle.rooms", { count: rooms })] : []),
    ...(inARow ? [t("daily.streak", { count: inARow })] : []),
  ]);
}

/** @param {Question["twoSeats"]} twoSeats */
function ownSeats({ rooms, parties }) {
  const { titles, parties: kept } = recall();
  const names = [...rooms, ...parties].map((code) => titles[code] || kept[code]?.title || shownCode(code));
  if (!names.length) return null;
  return h("p", null, t("bundle.own_seat", { rooms: together(names) }), " ", rooms.length > 0 && t("bundle.spare"));
}

/** @param {Question} question */
function choices(question) {
  const { clashes, arrived } = question;
  if (!clashes.length) return [mainButton(t("bundle.take"), () => take(question, []))];
  const texts = [...new Set(clashes.map((clash) => clashText(clash, arrived)))];
  return [
    h("h2", null, t("bundle.replaces")),
    h(
      "ul.clashes",
      null,
      texts.map((text) => h("li", null, text)),
    ),
    mainButton(t("bundle.replace"), () => take(question, clashes)),
    button(t("bundle.keep"), () => take(question, [])),
  ];
}

/** @param {string} why */
const whyNot = (why) =>
  t(why === "made_here" ? "bundle.made_here" : why === "bad_transfer" ? "refused.bad_transfer" : "bundle.damaged");

/** @param {Question | string} question or why there is nothing to ask */
export function questionScreen(question) {
  if (typeof question === "string") return door(t("bundle.title"), whyNot(question), h(".panel", null, homeButton()));
  return door(
    t("bundle.title"),
    t("bundle.about"),
    h(
      ".panel",
      null,
      summary(question),
      ownSeats(question.twoSeats),
      choices(question),
      button(t("cancel"), () => go("/")),
    ),
  );
}
