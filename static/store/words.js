// The message catalogue. A language is one file in languages/.

import { FILES, fetchJson, ROOT, SITE } from "../lib/site.js";
import { isolated, proper } from "../lib/text.js";
import { recall } from "./storage.js";

const RIGHT_TO_LEFT = ["ar", "fa", "he", "ur"];
const PROPER = ["name", "target", "code", "address"];

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};
let inForce = formatsOf("en");

/** Each format costs a slow phone time on its way to a seat, so none is made before its use.
 * @template Format @param {() => Format} make @returns {() => Format} */
function onDemand(make) {
  /** @type {Format} */
  let made;
  return () => (made ??= make());
}

/** @param {string} code */
function formatsOf(code) {
  // Chrome has no formats for Bosnian, and those of Bosnia's Serbian are the nearest. The English here is British.
  const usual = { bs: "sr-Latn-BA", en: "en-GB" }[code] ?? code;
  const regional = navigator.languages.find((tag) => code !== "bs" && tag.startsWith(`${code}-`));
  const locale = `${regional ?? usual}-u-nu-latn`; // the digits of the cards
  const plurals = onDemand(() => new Intl.PluralRules(code));
  const lists = onDemand(() => new Intl.ListFormat(usual));
  return { code, locale, plurals, lists, numbers: onDemand(() => new Intl.NumberFormat(locale)) };
}

/** The page's own `lang` will not do, since a browser's translator changes it. */
export const language = () => inForce.code;

/** For dates and times. */
export const locale = () => inForce.locale;

// The server splits a language into what a first round needs, and a file for each part that loads later.
const inUse = new Set([""]);
/** Words wait for a language that is on its way, or it would replace them. @type {Promise<unknown>} */
let changing = Promise.resolve();

/** @param {string} name */
async function fetchWords(name) {
  /** @type {[string[], typeof messages[string][]]} */
  const [keys, texts] = await fetchJson(`${FILES}languages/${name}.json`);
  return Object.fromEntries(keys.map((key, index) => [key, texts[index]]));
}

/** @param {string} part */
export async function loadWordsOf(part) {
  await changing;
  inUse.add(`.${part}`);
  Object.assign(messages, await fetchWords(`${language()}.${part}`));
}

/** If it fails, the words stay as they were. @param {string} [wanted] */
export function loadLanguage(wanted = recall().language) {
  const change = changing.then(() => changeTo(wanted));
  changing = Promise.allSettled([change]);
  return change;
}

/** @param {string} wanted */
async function changeTo(wanted) {
  const wishes = [wanted, ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const offered = Object.keys(SITE.languages);
  const code = wishes.flatMap((wish) => [wish, SITE.cousins[wish]]).find((wish) => offered.includes(wish)) ?? "en";
  messages = Object.assign({}, ...(await Promise.all([...inUse].map((suffix) => fetchWords(code + suffix)))));
  inForce = formatsOf(code);
  document.documentElement.lang = code;
  document.dir = RIGHT_TO_LEFT.includes(code) ? "rtl" : "ltr";
  // So that the server's next page asks for this language, and for no other first.
  const cookie = `lastcard-language=${code};path=${new URL(ROOT).pathname};max-age=31536000;samesite=lax`;
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no cookie store
  if (wanted) document.cookie = cookie;
}

/** @param {string} name @param {unknown} value */
function filling(name, value) {
  if (typeof value === "number") return inForce.numbers().format(value);
  return PROPER.includes(name) ? proper(value) : isolated(`${value}`);
}

/** @param {string} key @param {Record<string, unknown>} [values] `count` picks the plural form */
export function t(key, values = {}) {
  const message = messages[key] ?? key;
  const text =
    typeof message === "string" ? message : (message[inForce.plurals().select(Number(values.count))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => filling(name, values[name]));
}

/** @param {string} key */
export const has = (key) => key in messages;

/** In no template, which would name them all and keep the rare ones from loading late. @param {string} code */
export const refusalKey = (code) => "refused.".concat(code);

/** @param {string} code or the `why` of a refusal that has one */
export const refusalText = (code) => t(has(refusalKey(code)) ? refusalKey(code) : "refused.other");

/** @param {string[]} items */
export const listOf = (items) => inForce.lists().format(items);

/** @param {string[]} names */
export const together = (names) => listOf(names.map(proper));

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
  return name === "wild" ? t("color.wild") : t("card.name", { color: t(`color.${color}`), rank: rankName(rank) });
}

/** @param {RoomEvent} event @param {Player} reader */
function roleIn({ player, seat, target }, reader) {
  if (player ? player === reader.id : seat === reader.seat) return "you";
  return target === reader.seat ? "at_you" : "event";
}

/** The message for that reader, if there is one. @param {string} key @param {RoomEvent} event @param {Player} [reader] */
export function addressed(key, event, reader) {
  const rest = key.slice("event.".length);
  const own = { you: `you.${rest}`, at_you: `at_you.${rest}`, event: key }[reader ? roleIn(event, reader) : "event"];
  return has(own) ? own : key;
}

/** @param {RoomEvent} event @param {string[]} names by seat @param {Player} [reader] who is called "you" */
export function eventText(event, names, reader) {
  const variant = event.why ?? event.side ?? (event.bluff ? "bluff" : "");
  const named = event.type === "played" && event.color ? "wild" : "";
  const open = event.type === "pending" && !event.count ? "color" : "";
  const heir = event.type === "handed_over" && event.text ? "heir" : "";
  const key = [`event.${event.type}.${variant || named || open || heir}`, `event.${event.type}`].find(has);
  if (!key) return "";
  return t(addressed(key, event, reader), {
    name: event.name ?? names[event.seat ?? 0],
    target: names[event.target ?? 0],
    card: event.card && cardName(event.card),
    color: event.color && t(`color.${event.color}`),
    count: event.count ?? event.points,
    text:
      event.type === "react" ? t(`reaction.${event.text}`) : event.type === "chat" ? event.text : proper(event.text),
  });
}
