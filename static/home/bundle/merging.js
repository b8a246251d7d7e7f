// Puts what another browser kept together with what this one keeps.
// No seat and no day of this browser is ever replaced. Anything else is, only if its person has agreed.

import { NOTHING_STORED } from "../../store/store.js";
import { DEFAULTS, isRecord } from "./fields.js";

/** What both browsers have set, and differently: a field, or one `entry` of it.
 * @typedef {{field: string, entry?: string}} Clash */

/** The page's own notes, which nobody has chosen. Where both browsers have one, this browser's stays. */
const NOTES = ["arranged", "pending", "titles", "attending", "counted", "armed"];

/** @param {any} a @param {any} b @returns {boolean} */
const isSame = (a, b) =>
  isRecord(a) && isRecord(b)
    ? Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]))
    : JSON.stringify(a) === JSON.stringify(b);

/** Every token with which a browser can sit in a room. @param {Stored} stored @param {string} code */
const seatsIn = ({ tokens, company, spares }, code) => [
  ...[tokens[code], ...(company[code] ?? [])].map((token) => ({ token, name: "" })),
  ...(spares[code] ?? []),
];

/** In a room where this browser has a seat, the other's seats become spares. @param {Stored} own @param {Stored} other */
function mergedSeats(own, other) {
  const [tokens, company, spares] = [{ ...own.tokens }, { ...own.company }, { ...own.spares }];
  for (const code of Object.keys(other.tokens).filter((one) => !own.parties[one])) {
    if (own.tokens[code]) {
      const held = seatsIn(own, code).map(({ token }) => token);
      const added = seatsIn(other, code).filter(({ token }) => !held.includes(token));
      const named = added.map(({ token, name }) => ({ token, name: name || other.name }));
      if (added.length) spares[code] = [...(spares[code] ?? []), ...named];
    } else {
      tokens[code] = other.tokens[code];
      if (other.company[code]) company[code] = other.company[code];
      if (other.spares[code]) spares[code] = other.spares[code];
    }
  }
  return { tokens, company, spares };
}

/** A browser follows one guest of a party, and those beside them. @param {Stored} own @param {Stored} other */
function mergedParties(own, other) {
  const parties = { ...own.parties };
  for (const [code, party] of Object.entries(other.parties)) {
    if (own.tokens[code]) continue; // the party would hide that room
    const here = own.parties[code] ?? {};
    const guests = here.guest ? here : { ...here, ...party };
    parties[code] = { ...guests, organiser: here.organiser ?? party.organiser, at: here.at ?? party.at };
  }
  return parties;
}

/** A day counts for the streak if it did in either browser. @param {Stored} own @param {Stored} other */
function mergedDays(own, other) {
  const days = { ...other.days, ...own.days };
  for (const [day, there] of Object.entries(other.days)) {
    const here = days[day];
    const isOneTry = here.code === there.code && here.round === there.round;
    days[day] = { ...(isOneTry && there), ...here, onTheDay: here.onTheDay || there.onTheDay };
  }
  return days;
}

/** Whether a field is a collection of entries, which starts out empty. @param {string} field */
const hasEntries = (field) => field !== "rules" && isSame(DEFAULTS.get(field), {});

/**
 * @param {Stored} own
 * @param {Partial<Stored>} arrived
 * @param {Clash[]} [agreed] where the other browser's value replaces this one's
 * @returns {{stored: Stored, clashes: Clash[]}}
 */
export function merge(own, arrived, agreed = []) {
  const other = { ...NOTHING_STORED, ...arrived };
  const combined = {
    ...mergedSeats(own, other),
    parties: mergedParties(own, other),
    former: { ...other.former, ...own.former }, // the first are dropped first
    days: mergedDays(own, other),
    tips: own.tips?.filter((tip) => other.tips?.includes(tip)) ?? other.tips,
  };
  /** @type {Clash[]} */
  const clashes = [];

  /** @param {Clash} place @param {unknown} here @param {unknown} there @param {unknown} [usual] */
  function choose(place, here, there, usual) {
    if (here === undefined || isSame(here, usual)) return there;
    if (isSame(there, usual) || isSame(there, here) || NOTES.includes(place.field)) return here;
    clashes.push(place);
    return agreed.some((one) => isSame(one, place)) ? there : here;
  }

  /** @param {string} field @param {any} there */
  function mergedField(field, there) {
    const here = /** @type {Props} */ (own)[field];
    if (!hasEntries(field)) return choose({ field }, here, there, DEFAULTS.get(field));
    const entries = new Map(Object.entries(here));
    for (const [entry, value] of Object.entries(there))
      entries.set(entry, choose({ field, entry }, entries.get(entry), value));
    return Object.fromEntries(entries);
  }

  const rest = Object.entries(arrived).filter(([field]) => !(field in combined));
  const fields = Object.fromEntries(rest.map(([field, there]) => [field, mergedField(field, there)]));
  return { stored: { ...own, ...fields, ...combined }, clashes };
}

/** The rooms and parties in which this browser keeps its own seat, though another has come.
 * @param {Stored} own @param {Partial<Stored>} arrived */
export function placesWithTwoSeats(own, { tokens = {}, parties = {} }) {
  const differ = (/** @type {string=} */ here, /** @type {string=} */ there) => here && there && here !== there;
  return {
    rooms: Object.keys(tokens).filter((code) => differ(own.tokens[code], tokens[code])),
    parties: Object.keys(parties).filter((code) => differ(own.parties[code]?.guest, parties[code].guest)),
  };
}
