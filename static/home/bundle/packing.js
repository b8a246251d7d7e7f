// A bundle is all that a browser keeps, packed for another browser. The server stores it encrypted, with its link's key.
//
// It has two halves. In the outline, each token is replaced by its hash, which is enough to ask what may be replaced.
// The secrets are the tokens themselves, and the server gives them out once.

import { sha256 } from "../../lib/sha256.js";
import { newToken, recall, remember } from "../../store/storage.js";
import { fieldsThatMove, isRecord, isToken, validFields } from "./fields.js";

/** `code` is that of the room in which the link was made.
 * @typedef {{stored: Partial<Stored>, maker: string, code: string}} Bundle */

/** This browser's token for a bundle. It is the same after a reload, and in another tab. @param {string} key */
export function ownToken(key) {
  const browserSecret = recall().browserSecret ?? newToken();
  remember({ browserSecret });
  return sha256(`${browserSecret} ${key}`);
}

/** A copy, in which all that looks like a token is changed. A name is left to be read.
 * @template T @param {T} value @param {(token: string) => string} change @returns {T} */
const withTokens = (value, change) =>
  JSON.parse(JSON.stringify(value, (field, one) => (field !== "name" && isToken(one) ? change(one) : one)));

/** With the key, so that it is not the hash by which a room knows the token. @param {string} key @param {string} token */
const hashOf = (key, token) => sha256(`token ${key} ${token}`);

/** @param {string} key @param {Stored} stored @returns as it would be in an outline */
export const outlined = (key, stored) => withTokens(stored, (token) => hashOf(key, token));

/** @param {string} key @param {string} code @returns the body that stores the bundle */
export function pack(key, code) {
  /** @type {Set<string>} */
  const tokens = new Set();
  const stored = withTokens(fieldsThatMove(recall()), (token) => {
    tokens.add(token);
    return hashOf(key, token);
  });
  /** @type {Bundle} */
  const bundle = { stored, maker: sha256(ownToken(key)), code };
  return { key, outline: JSON.stringify(bundle), secrets: JSON.stringify([...tokens]) };
}

/** With no secrets, its tokens stay hashes.
 * @param {string} key @param {string} outline @param {string} [secrets] @returns {Bundle | null} null if it is damaged */
export function unpack(key, outline, secrets) {
  try {
    const { stored, maker, code } = JSON.parse(outline);
    /** @type {string[]} */
    const tokens = secrets ? JSON.parse(secrets) : [];
    const byHash = new Map(tokens.filter(isToken).map((token) => [hashOf(key, token), token]));
    if (!isRecord(stored)) return null;
    const whole = withTokens(stored, (hash) => byHash.get(hash) ?? hash);
    return { stored: validFields(whole), maker: `${maker}`, code: `${code}` };
  } catch {
    return null;
  }
}

/** @param {string} key @param {Bundle} bundle */
export const wasMadeHere = (key, { maker }) => maker === sha256(ownToken(key));
