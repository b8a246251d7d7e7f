// What this browser remembers. Where storage is forbidden, it lasts as long as the page.

/**
 * @typedef {object} Memory
 * @property {string} name
 * @property {string} language
 * @property {Chosen} rules as release 1.0 kept them, with every default spelt out
 * @property {Chosen | null} chosen the rules that this person set as a host
 * @property {Record<string, Chosen>} presets by the name that they were saved under
 * @property {boolean} quiet no sound or vibration
 * @property {number} volume
 * @property {boolean} chatMuted
 * @property {boolean} unmarked playable cards look like the others
 * @property {boolean} largeCards
 * @property {boolean} singleKeys a letter alone is a shortcut
 * @property {boolean} jumpsToRaces the focus goes to "UNO!" or "Catch" when they count
 * @property {string} order of a hand
 * @property {Record<string, string[]>} arranged by round and seat, the newest hands that were put in order by hand
 * @property {boolean} notifies
 * @property {string} password
 * @property {Record<string, string>} tokens by room code
 * @property {Record<string, string[]>} company by room code, the tokens of the other people on this device
 * @property {boolean} covers the cards between them
 * @property {Record<string, KeptParty>} parties by code
 * @property {string} attending the code of the party whose tables this browser is fetched to
 * @property {Record<string, string>} pending by room code, the token that a seat is asked for with
 * @property {Record<string, {token: string, name: string}[]>} spares by room code, other seats of this browser
 * @property {Record<string, string>} former by room code, the token of a seat that is gone, which can still delete its name
 * @property {Record<string, string>} titles by room code, what to call a room once it is gone; empty if it had no company
 * @property {boolean} hidesCode
 * @property {string} [adapter] the address of this machine that the host has chosen for links
 * @property {string} [typedOrigin] how links begin, by the host's word, where the server cannot see its own address
 * @property {{code: string, origin: string}} [shared] the address under which the host last sent a link round
 * @property {{deck: string, bots: number, level: string, pace: string}} solo
 * @property {Record<string, {played: number, won: number, streak: number, best: number}>} record by level
 * @property {Record<string, FirstTry>} days by date, the first try at each deal of the day
 * @property {string} counted the commitment of the newest round in the record
 * @property {string[] | null} tips those that are yet to be shown
 * @property {string} armed the commitment of the round in which "UNO!" is pressed
 */

const KEY = "lastcard";
const FORMER_SEATS = 50;

/** @type {Memory} */
let kept = {
  name: "",
  language: "",
  rules: {},
  chosen: null,
  presets: {},
  quiet: false,
  volume: 0.7,
  chatMuted: false,
  unmarked: false,
  largeCards: false,
  singleKeys: true,
  jumpsToRaces: false,
  order: "color",
  arranged: {},
  notifies: false,
  password: "",
  tokens: {},
  company: {},
  covers: true,
  parties: {},
  attending: "",
  pending: {},
  spares: {},
  former: {},
  titles: {},
  hidesCode: false,
  solo: { deck: "classic", bots: 3, level: "normal", pace: "normal" },
  record: {},
  days: {},
  counted: "",
  tips: null,
  armed: "",
};
let stored = true;
let lastRead = "";

/** Read each time, since another tab may have written. @returns {Memory} */
export function recall() {
  try {
    const text = stored ? (localStorage.getItem(KEY) ?? "{}") : lastRead;
    if (text !== lastRead) kept = { ...kept, ...JSON.parse(text) };
    lastRead = text;
  } catch {
    // What is there is forbidden or broken; the next write replaces it.
  }
  return kept;
}

/** @param {Partial<Memory>} changes */
export function remember(changes) {
  kept = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    stored = false;
  }
}

/** @template T @param {Record<string, T>} record @param {string} key */
export const without = (record, key) => Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));

/** @param {Seated} seat */
export function keepSeat({ code, token }) {
  remember({ tokens: { ...recall().tokens, [code]: token }, pending: without(recall().pending, code) });
}

/** @param {string} code @param {string[]} others */
function setCompany(code, others) {
  const company = without(recall().company, code);
  remember({ company: others.length ? { ...company, [code]: others } : company });
}

/** @param {Seated} seat one more on this device */
export function keepCompany({ code, token }) {
  if (recall().tokens[code] !== token) setCompany(code, [...new Set([...(recall().company[code] ?? []), token])]);
}

/** A newer token, from another tab, is kept. Someone else on this device takes its place, or else a spare seat.
 * @param {Seated} seat */
export function forgetSeat({ code, token }) {
  const { tokens, company, spares, former, titles } = recall();
  const here = [tokens[code], ...(company[code] ?? [])];
  if (!here.includes(token)) return;
  const earlier = Object.entries(without(former, code)).slice(1 - FORMER_SEATS);
  remember({ former: Object.fromEntries([...earlier, [code, token]]) });
  const [first, ...others] = here.filter((one) => one !== token);
  setCompany(code, others);
  if (first) return remember({ tokens: { ...tokens, [code]: first } });
  remember({ titles: without(titles, code) });
  const [next, ...rest] = spares[code] ?? [];
  if (next) remember({ tokens: { ...tokens, [code]: next.token }, spares: { ...spares, [code]: rest } });
  else remember({ tokens: without(tokens, code), spares: without(spares, code) });
}

/** A streamer's screen shows it nowhere. @param {string} code */
export const shownCode = (code) => (recall().hidesCode ? code.replace(/./g, "•") : code);

export const newToken = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} code */
export const dropPending = (code) => remember({ pending: without(recall().pending, code) });

/** Made and stored before it is sent, so that a second try gets the same seat. @param {string} code */
export function pendingToken(code) {
  const token = recall().pending[code] ?? newToken();
  remember({ pending: { ...recall().pending, [code]: token } });
  return token;
}

/** Keeps a seat within reach while this browser uses another.
 * @param {string} code @param {{token: string, name: string}} spare */
export function keepSpare(code, spare) {
  const { spares, tokens } = recall();
  const others = (spares[code] ?? []).filter(({ token }) => token !== spare.token && token !== tokens[code]);
  remember({ spares: { ...spares, [code]: [...others, spare] } });
}
