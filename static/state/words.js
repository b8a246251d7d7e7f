// The message catalogue. A language is one file in languages/.

import { FILES, SITE } from "../base/site.js";
import { recall } from "./memory.js";

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};
let plurals = new Intl.PluralRules("en");

/** If it fails, the words stay as they were. @param {string} [wanted] */
export async function loadLanguage(wanted = recall().language) {
  const wishes = [wanted, ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const code = wishes.find((wish) => Object.keys(SITE.languages).includes(wish)) ?? "en";
  const response = await fetch(`${FILES}languages/${code}.json`);
  if (!response.ok) throw new Error("The server has been upgraded.");
  messages = await response.json();
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

/** A name written right to left must not reorder the sentence around it. @param {unknown} value */
const isolated = (value) => (/[\u0590-\u08ff\ufb1d-\ufefc]/.test(`${value}`) ? `\u2068${value}\u2069` : `${value}`);

/** @param {string} key @param {Record<string, unknown>} [values] `count` picks the plural form */
export function t(key, values = {}) {
  const message = messages[key] ?? key;
  const text = typeof message === "string" ? message : (message[plurals.select(Number(values.count))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => isolated(values[name]));
}

/** @param {string} key */
export const has = (key) => key in messages;

/** @param {string} code or the `why` of a refusal that has one */
export const refusalText = (code) => t(has(`refused.${code}`) ? `refused.${code}` : "refused.other");

/** @param {string[]} names */
export const together = (names) =>
  names.length < 2
    ? (names[0] ?? "")
    : t("and", { first: names.slice(0, -1).join(", "), last: names[names.length - 1] });

/** @param {string} name such as "red-5" */
export function faceOf(name) {
  const [color, rank = "wild"] = name.split("-");
  return { color, rank };
}

/** @param {string} rank */
export const rankName = (rank) => (has(`rank.${rank}`) ? t(`rank.${rank}`) : rank.replace("draw", "+"));

/** @param {string} name */
export function cardName(name) {
  const { color, rank } = faceOf(name);
  return name === "wild" ? t("color.wild") : `${t(`color.${color}`)} ${rankName(rank)}`;
}

/** @param {RoomEvent} event @param {string[]} names by seat */
export function eventText(event, names) {
  const variant = event.why ?? event.side ?? (event.bluff ? "bluff" : "");
  const named = event.type === "played" && event.color ? "wild" : "";
  const open = event.type === "pending" && !event.count ? "color" : "";
  const key = [`event.${event.type}.${variant || named || open}`, `event.${event.type}`].find(has);
  if (!key) return "";
  return t(key, {
    name: event.name ?? names[event.seat ?? 0],
    target: names[event.target ?? 0],
    card: event.card && cardName(event.card),
    color: event.color && t(`color.${event.color}`),
    count: event.count ?? event.points,
    text: event.type === "react" ? t(`reaction.${event.text}`) : event.text,
  });
}

/** The move, and the reason for it. @param {Advice} advice @param {string[]} names by seat */
export function adviceText({ move, reason, color }, names) {
  const named = move.color && t(`color.${move.color}`);
  const what = [
    t(`advice.${move.type}`, { card: move.card && cardName(move.card), color: named }),
    move.card && named && t("advice.color", { color: named }),
    move.target !== undefined && t("advice.target", { name: names[move.target] }),
    move.more && t("advice.more"),
  ];
  return [...what, t(`reason.${reason}`, { color: color && t(`color.${color}`) })].filter(Boolean).join(" ");
}
