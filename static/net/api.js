// The JSON routes.

import { address, ROOT } from "../base/site.js";
import { notify, set } from "../state/state.js";
import { refusalText } from "../state/words.js";

const PATIENCE_MS = 8000;
const SLOW_MS = 400;

/** Its message is the refusal's `why`, or else its code. */
class Refusal extends Error {}

/** Refusals that may be gone at the next try. */
export const PASSING = ["offline", "store_unavailable", "newer_format", "too_fast"];

/** @template T @param {string} path under /api @param {object} [body] @param {string} [token] @returns {Promise<T>} */
export function request(path, body, token) {
  const headers = { "lastcard-address": ROOT, ...(token && { authorization: `Bearer ${token}` }) };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  return answerOf(address(`/api${path}`), { ...post, headers: { ...headers, "content-type": "application/json" } });
}

const preloaded = /** @type {HTMLLinkElement | null} */ (document.querySelector("#glance"));
/** The room that this page was opened for, as anyone saw it then. @type {Promise<Room | null> | null} */
export const glance = preloaded && answerOf(preloaded.href).catch(() => null);

/** @template T @param {string} url @param {RequestInit} [options] @returns {Promise<T>} */
async function answerOf(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(url, { ...options, signal: patience.signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  throw new Refusal(answer?.why ?? answer?.code ?? "offline");
}

/** @param {unknown} error */
export function codeOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** For what may be asked twice: asks again while the refusal is a passing one, and the answer is wanted.
 * @template T @param {() => Promise<T>} ask @param {(tries: number) => boolean} isWanted @returns {Promise<T>} */
export async function persist(ask, isWanted) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (!PASSING.includes(codeOf(error)) || !isWanted(tries)) throw error;
      await new Promise((resolve) => setTimeout(resolve, Math.min(400 * tries, 4000)));
    }
  }
}

let busy = false;

/** Does what a tap asked for, once however often it is tapped. It shows when it is slow, and why it failed.
 * @param {() => Promise<unknown>} work */
export async function attempt(work) {
  if (busy) return;
  busy = true;
  const timer = setTimeout(() => set({ waiting: true }), SLOW_MS);
  try {
    await work();
  } catch (error) {
    notify(refusalText(codeOf(error)));
  } finally {
    busy = false;
    clearTimeout(timer);
    set({ waiting: false });
  }
}
