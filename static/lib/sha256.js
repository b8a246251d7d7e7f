// SHA-256 (FIPS 180-4). The browser's own is missing on plain http, where home tables play.

const PRIMES = [...Array(312).keys()].filter((n) => n > 1 && [2, 3, 5, 7, 11, 13, 17].every((p) => n === p || n % p));

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
/** @param {number} word @param {number} by */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {string} text @returns {string} hex digits */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let hash = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(block + index * 4));
    let working = hash;
    for (const [round, prime] of PRIMES.entries()) {
      if (round > 15) {
        const [far, near] = [words[round - 15], words[round - 2]];
        const mixed =
          (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
        words[round] = (mixed + words[round - 16] + words[round - 7]) | 0;
      }
      const [a, b, c, d, e, f, g, last] = working;
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = last + choice + fractionBits(Math.cbrt(prime)) + words[round];
      working = [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    hash = hash.map((word, index) => (word + working[index]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
