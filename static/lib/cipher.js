// Encrypts text under a random key that is used for nothing else. The browser's own ciphers are missing on plain
// http, so this is SHA-256 in counter mode, followed by a keyed hash of the result.

import { sha256 } from "./sha256.js";

const HASH_BYTES = 32;

/** Encrypts, and decrypts too. @param {string} key @param {Uint8Array} bytes */
function withKeystream(key, bytes) {
  const streamKey = sha256(`stream ${key}`).slice(0, 40); // with the counter, it fits one block of the hash
  let block = "";
  return bytes.map((byte, index) => {
    const at = index % HASH_BYTES;
    if (!at) block = sha256(`${streamKey} ${index}`);
    return byte ^ Number.parseInt(block.slice(at * 2, at * 2 + 2), 16);
  });
}

/** Hashed twice, as in HMAC, so that nobody can extend the text. @param {string} key @param {string} text */
const signatureOf = (key, text) => sha256(`outer ${key} ${sha256(`inner ${key} ${text}`)}`);

/** @param {string} key never used for another text @param {string} text @returns base64, a dot, and a signature */
export function encrypt(key, text) {
  const bytes = withKeystream(key, new TextEncoder().encode(text));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${base64}.${signatureOf(key, base64)}`;
}

/** Throws if the key is wrong, or the text was changed. @param {string} key @param {string} encrypted */
export function decrypt(key, encrypted) {
  const [base64, signature] = encrypted.split(".");
  if (signature !== signatureOf(key, base64)) throw new Error("The signature is wrong.");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new TextDecoder().decode(withKeystream(key, bytes));
}
