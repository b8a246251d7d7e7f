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
 * @property {boolean} notifies
 * @property {string} password
 * @property {Record<string, string>} tokens by room code
 * @property {Record<string, string>} pending by room code, the token that a seat is asked for with
 * @property {Record<string, {token: string, name: string}[]>} spares by room code, other seats of this browser
 * @property {{deck: string, bots: number, level: string, pace: string}} solo
 * @property {Record<string, {played: number, won: number, streak: number, best: number}>} record by level
 * @property {string} counted the commitment of the newest round in the record
 * @property {string[] | null} tips those that are yet to be shown
 * @property {string} armed the commitment of the round in which "UNO!" is pressed
 */

const KEY = "lastcard";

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
  notifies: false,
  password: "",
  tokens: {},
  pending: {},
  spares: {},
  solo: { deck: "classic", bots: 3, level: "normal", pace: "normal" },
  record: {},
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

/** A newer token, from another tab, is kept. A spare seat takes its place. @param {Seated} seat */
export function forgetSeat({ code, token }) {
  const { tokens, spares } = recall();
  if (tokens[code] !== token) return;
  const [next, ...rest] = spares[code] ?? [];
  if (next) remember({ tokens: { ...tokens, [code]: next.token }, spares: { ...spares, [code]: rest } });
  else remember({ tokens: without(tokens, code), spares: without(spares, code) });
}

/** Made and stored before it is sent, so that a second try gets the same seat. @param {string} code */
export function pendingToken(code) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(20))];
  const token = recall().pending[code] ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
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
