// The JSON routes.

import { address, ROOT, SITE } from "../lib/site.js";
import { showBusy } from "../lib/tap-gate.js";
import { sleep } from "../lib/time.js";
import { recall } from "../store/storage.js";
import { complain, set, state } from "../store/store.js";
import { has, refusalKey, refusalText } from "../store/words.js";
import { loadPart } from "./parts.js";

const PATIENCE_MS = 8000;
const SLOW_MS = 400;
const NO_CONTENT = 204;

/** Its message is the refusal's `why`, or else its code. */
class Refusal extends Error {}

/** Refusals that may be gone at the next try. */
export const PASSING = ["offline", "store_unavailable", "newer_format", "too_fast"];

/** The token is not in `Authorization`, where a proxy may want a password of its own. @param {string} [token] */
function headersWith(token) {
  const { adapter, typedOrigin } = recall();
  return {
    "content-type": "application/json",
    prefer: "wait=4", // half our patience, so that a long search for a day is not taken for a dead line
    "lastcard-address": (!SITE.lanLinks && typedOrigin) || ROOT,
    ...(token && { "lastcard-token": token }),
    ...(adapter && { "lastcard-adapter": adapter }),
  };
}

/** @template T @param {string} path under /api @param {object} [body] @param {string} [token] @returns {Promise<T>} */
export const request = (path, body, token, method = body ? "POST" : "GET") =>
  answerOf(address(`/api${path}`), { method, body: JSON.stringify(body), headers: headersWith(token) });

/** @param {string} path under /api @param {string} [token] @returns {Promise<Blob>} */
export const requestFile = (path, token) => answerOf(address(`/api${path}`), { headers: headersWith(token) }, true);

/** @template T @param {string} url @param {RequestInit} [options] @returns {Promise<T>} */
async function answerOf(url, options, isFile = false) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(url, { ...options, signal: patience.signal }).catch(() => null);
  const isRaw = response?.ok && (isFile || response.status === NO_CONTENT);
  const answer = await (isRaw ? response.blob() : response?.json())?.catch(() => null);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  if (answer?.code === "still_dealing") return answerOf(url, options);
  throw new Refusal(answer?.why ?? answer?.code ?? "offline");
}

/** @param {unknown} error */
export function codeOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

const USUAL_TRIES = 3;

/** For what may be asked twice: asks again while the refusal is a passing one, and the answer is wanted.
 * @template T @param {() => Promise<T>} ask @param {(tries: number) => boolean} [isWanted] @returns {Promise<T>} */
export async function persist(ask, isWanted = (tries) => tries < USUAL_TRIES) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      if (!PASSING.includes(codeOf(error)) || !isWanted(tries)) throw error;
      await sleep(Math.min(400 * tries, 4000));
    }
  }
}

/** Says why something was refused. What has worked ends the last complaint. @param {string | null} refusal */
export function explain(refusal) {
  if (!refusal) complain("");
  else if (has(refusalKey(refusal))) complain(refusalText(refusal));
  else loadPart("refusals").then(() => complain(refusalText(refusal)));
}

/** @type {Set<string>} */
const underWay = new Set();

/** Does what a tap asked for, once however often it is tapped. It shows when it is slow, and why it failed.
 * @param {string} what is asked for: a tap that asks for something else does not wait for this one
 * @param {() => Promise<unknown>} work */
export async function attempt(what, work) {
  if (underWay.has(what)) return;
  underWay.add(what);
  complain("");
  const rest = showBusy();
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    set({ slowRequests: state.slowRequests + 1 });
  }, SLOW_MS);
  try {
    await work();
  } catch (error) {
    explain(codeOf(error));
  } finally {
    rest();
    underWay.delete(what);
    clearTimeout(timer);
    if (isSlow) set({ slowRequests: state.slowRequests - 1 });
  }
}
