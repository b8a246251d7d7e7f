// Keeps `state.stored` in localStorage. Where that is forbidden, it lasts as long as the page.
import { set, state } from "./store.js";

const KEY = "lastcard";
const FORMER_SEATS = 50;

let canStore = true;
let lastRead = "";

/** Read each time, since another tab may have written. @returns {Stored} */
export function recall() {
  try {
    const text = canStore ? (localStorage.getItem(KEY) ?? "{}") : lastRead;
    if (text !== lastRead) state.stored = { ...state.stored, ...JSON.parse(text) };
    lastRead = text;
  } catch {
    // What is there is forbidden or broken; the next write replaces it.
  }
  return state.stored;
}

/** @param {Partial<Stored>} changes */
export function remember(changes) {
  set({ stored: { ...recall(), ...changes } });
  try {
    localStorage.setItem(KEY, JSON.stringify(state.stored));
  } catch {
    canStore = false;
  }
}

/** @template T @param {Record<string, T>} record @param {string} key */
export const without = (record, key) => Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));

/** @param {Seated} seat */
export function keepSeat({ code, token }) {
  const { tokens, pending, former } = recall();
  remember({ tokens: { ...tokens, [code]: token }, pending: without(pending, code) });
  if (former[code] === token) remember({ former: without(former, code) });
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

/** Stored before it is sent, so that a second try gets the same seat. @param {string} code */
export function pendingToken(code, unlessPending = newToken()) {
  const token = recall().pending[code] ?? unlessPending;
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

/** Where the pending token of one of a device's several people is kept. Their points come back with it.
 * @param {string} code @param {string} name */
export const spotOf = (code, name) => `${code} ${name.trim().toLowerCase()}`;
