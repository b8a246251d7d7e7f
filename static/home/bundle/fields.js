// Which of a browser's stored fields move to another, and what each may hold. A link may be a stranger's.
// A field that is not named here moves too, if it is of the same type as its default.

import { SITE } from "../../lib/site.js";
import { ORDERS } from "../../room/hand-order.js";
import { clashIn, mostSeats, ruleNamed } from "../../store/rules.js";
import { NOTHING_STORED } from "../../store/store.js";
import { LEVELS, PACES } from "../../ui/controls.js";

/** The browser's own secrets, its permission to notify, and what it knows of this address. */
const STAYS = ["password", "browserSecret", "notifies", "adapter", "typedOrigin", "shared"];
/** The home page asks the server about each room. */
const MAX_ROOMS = 200;
const [MAX_DEPTH, MAX_TEXT] = [6, 1000];

/** @typedef {(value: any) => boolean} Check */

/** @param {unknown} value */
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** @type {Check} */
export const isRecord = (value) => typeOf(value) === "object";
/** @type {Check} */
const isText = (value) => typeof value === "string" && value.length <= MAX_TEXT;
/** @type {Check} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @param {RegExp} pattern @returns {Check} */
const matches = (pattern) => (value) => isText(value) && pattern.test(value);
export const isToken = matches(/^[\w-]{22,128}$/);
const isCode = matches(/^[A-Z0-9]{6}$/);
/** @param {Check} check @returns {Check} */
const optional = (check) => (value) => value === undefined || check(value);
/** @param {Check} check @returns {Check} */
const listOf =
  (check, most = 200) =>
  (value) =>
    Array.isArray(value) && value.length <= most && value.every(check);
/** @param {Record<string, Check>} checks @returns {Check} */
const shaped = (checks) => (value) =>
  isRecord(value) && Object.entries(checks).every(([name, check]) => check(value[name]));

/** @param {any} value @returns {boolean} */
const isShallow = (value, depth = MAX_DEPTH) =>
  typeof value !== "object" || (depth > 0 && Object.values(value ?? {}).every((one) => isShallow(one, depth - 1)));

/** @type {Check} */
const isRules = (rules) =>
  isRecord(rules) &&
  Object.entries(rules).every(([name, value]) => ruleNamed(name)?.values.includes(value)) &&
  !clashIn(rules);

/** @type {Check} */
const isTokenByPlayer = (value) => isRecord(value) && Object.values(value).every(isToken);

const isParty = shaped({
  guest: optional(isToken),
  organiser: optional(isToken),
  company: optional(isTokenByPlayer),
  left: optional(isTokenByPlayer),
  names: optional((value) => isRecord(value) && Object.values(value).every(isText)),
  room: optional(isCode),
  title: optional(isText),
  at: optional(isCount),
});

/** The fields that are taken whole or not at all. @type {Map<string, Check>} */
const VALUES = new Map(
  Object.entries({
    name: isText,
    language: (value) => Object.keys(SITE.languages).includes(value),
    rules: isRules,
    chosen: isRules,
    volume: (value) => typeof value === "number" && value >= 0 && value <= 1,
    order: (value) => ORDERS.includes(value),
    listens: (value) => typeof value === "boolean",
    attending: isCode,
    tips: listOf(isText),
    muted: listOf(isText),
    solo: shaped({
      deck: (value) => ruleNamed("deck").values.includes(value),
      bots: (value) => isCount(value) && value > 0 && value < mostSeats(),
      level: (value) => LEVELS.includes(value),
      pace: (value) => PACES.includes(value),
    }),
  }),
);

/** The fields that are taken entry by entry: the check of a key, and of its value. @type {Map<string, Check[]>} */
const ENTRIES = new Map(
  Object.entries({
    presets: [isText, isRules],
    arranged: [isText, listOf(isText)],
    tokens: [isCode, isToken],
    company: [isCode, listOf(isToken, 9)],
    spares: [isCode, listOf(shaped({ token: isToken, name: isText }), 40)],
    pending: [isText, isToken],
    former: [isCode, isToken],
    titles: [isCode, isText],
    parties: [isCode, (party) => isParty(party) && Boolean(party.guest || party.organiser)],
    record: [
      (level) => LEVELS.includes(level),
      shaped({ played: isCount, won: isCount, streak: isCount, best: isCount }),
    ],
    days: [
      matches(/^\d{4}-\d\d-\d\d$/),
      shaped({
        code: isCode,
        round: isCount,
        par: isCount,
        onTheDay: (value) => typeof value === "boolean",
        turns: optional(isCount),
      }),
    ],
  }),
);

export const DEFAULTS = new Map(Object.entries(NOTHING_STORED));

/** @param {object} stored @returns {Partial<Stored>} */
export const fieldsThatMove = (stored) =>
  Object.fromEntries(Object.entries(stored).filter(([field]) => !STAYS.includes(field)));

/** @param {string} field @param {any} value @returns what is valid of it, or undefined */
function validPart(field, value) {
  const [check, entryChecks, usual] = [VALUES.get(field), ENTRIES.get(field), DEFAULTS.get(field)];
  if (!isShallow(value) || field in Object.prototype) return;
  if (check) return check(value) ? value : undefined;
  if (usual != null && typeOf(value) !== typeOf(usual)) return;
  if (!entryChecks) return value;
  const [isKey, isValue] = entryChecks;
  return Object.fromEntries(Object.entries(value).filter(([key, one]) => isKey(key) && isValue(one)));
}

/** Leaves out whatever the page could not have stored itself. @param {object} stored @returns {Partial<Stored>} */
export function validFields(stored) {
  const parts = Object.entries(fieldsThatMove(stored)).map(([field, value]) => [field, validPart(field, value)]);
  const valid = Object.fromEntries(parts.filter(([, value]) => value !== undefined));
  return { ...valid, tokens: Object.fromEntries(Object.entries(valid.tokens ?? {}).slice(-MAX_ROOMS)) };
}
