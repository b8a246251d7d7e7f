// A QR code (ISO/IEC 18004) for a link that the server must not see. The server draws all others.
// It uses byte mode, error correction level M and mask 0.

// By version, from 1: the number of blocks, and the check bytes of each block.
const BLOCKS = [1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10, 10, 11, 13, 14, 16];
const CHECK_BYTES = [10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26];
const FORMAT_BITS = 0x5412; // level M and mask 0, with their check bits
const BORDER = 3;

/** Rows of modules: true is dark, and null is still free for data. @typedef {(boolean | null)[][]} Grid */

/** @param {number} length */
const range = (length) => [...Array(length).keys()];
/** @param {number} value @param {number} length */
const bitsOf = (value, length) => value.toString(2).padStart(length, "0");

/** The rows, and so the columns, on which alignment squares lie. @param {number} version @param {number} size */
function alignmentLines(version, size) {
  if (version === 1) return [];
  const gaps = Math.floor(version / 7) + 1;
  const step = Math.ceil((size - 13) / gaps / 2) * 2;
  return [6, ...range(gaps).map((index) => size - 7 - index * step)];
}

/** @param {number} version */
function versionBits(version) {
  let check = version;
  for (let bit = 0; bit < 12; bit++) check = (check << 1) ^ ((check >> 11) * 0x1f25);
  return (version << 12) | check;
}

/** All that does not depend on the text. @param {number} version */
function emptyGrid(version) {
  const size = 17 + 4 * version;
  /** @type {Grid} */
  const grid = range(size).map(() => Array(size).fill(null));
  /** @param {number} row @param {number} column @param {number[]} rings from the centre, 1 for dark */
  function square(row, column, rings) {
    for (const [y, line] of grid.entries())
      for (const x of line.keys()) {
        const ring = Math.max(Math.abs(y - row), Math.abs(x - column));
        if (ring < rings.length) line[x] = rings[ring] === 1;
      }
  }
  const finder = [1, 1, 0, 1, 0];
  square(3, 3, finder);
  square(3, size - 4, finder);
  square(size - 4, 3, finder);
  const lines = alignmentLines(version, size);
  for (const row of lines) for (const column of lines) if (grid[row][column] === null) square(row, column, [1, 0, 1]);
  for (let at = 8; at < size - 8; at++) grid[6][at] = grid[at][6] = at % 2 === 0;
  for (const bit of range(15)) {
    const isDark = Boolean((FORMAT_BITS >> bit) & 1);
    grid[bit < 6 ? bit : bit < 8 ? bit + 1 : size - 15 + bit][8] = isDark;
    grid[8][bit < 8 ? size - 1 - bit : bit === 8 ? 7 : 14 - bit] = isDark;
  }
  grid[size - 8][8] = true;
  for (const bit of range(version < 7 ? 0 : 18)) {
    const [near, far] = [Math.floor(bit / 3), size - 11 + (bit % 3)];
    grid[near][far] = grid[far][near] = Boolean((versionBits(version) >> bit) & 1);
  }
  return grid;
}

/** In the order in which they are filled: up and down two columns at a time, from the right. @param {Grid} grid */
function freeModules(grid) {
  const columns = range(grid.length)
    .filter((column) => column !== 6)
    .reverse();
  const modules = range(columns.length / 2).flatMap((pair) => {
    const rows = pair % 2 ? range(grid.length) : range(grid.length).reverse();
    return rows.flatMap((row) => columns.slice(pair * 2, pair * 2 + 2).map((column) => ({ row, column })));
  });
  return modules.filter(({ row, column }) => grid[row][column] === null);
}

/** Multiplies in the field of 256 elements. @param {number} a @param {number} b @returns {number} */
const times = (a, b) => (b ? (b & 1 ? a : 0) ^ times((a << 1) ^ ((a >> 7) * 0x11d), b >> 1) : 0);

/** Reed-Solomon. @param {number[]} block @param {number} count */
function checkBytesOf(block, count) {
  let divisor = [1];
  for (let root = 1; divisor.length <= count; root = times(root, 2))
    divisor = [...divisor, 0].map((term, index, terms) => term ^ times(terms[index - 1] ?? 0, root));
  let remainder = Array(count).fill(0);
  for (const byte of block) {
    const [first, ...rest] = remainder;
    remainder = [...rest, 0].map((term, index) => term ^ times(divisor[index + 1], byte ^ first));
  }
  return remainder;
}

/** @param {number[][]} blocks of which the last is the longest */
const interleaved = (blocks) =>
  blocks[blocks.length - 1].flatMap((_, index) => blocks.flatMap((block) => block[index] ?? []));

/** @param {Uint8Array} bytes @param {number} version @param {number} space in bytes
 * @returns {number[] | null} null if they do not fit */
function codewords(bytes, version, space) {
  const [blockCount, checkCount] = [BLOCKS[version - 1], CHECK_BYTES[version - 1]];
  const length = space - blockCount * checkCount;
  const bits = `0100${bitsOf(bytes.length, version < 10 ? 8 : 16)}${[...bytes].map((one) => bitsOf(one, 8)).join("")}0000`;
  if (bits.length > length * 8) return null;
  const data = range(bits.length / 8).map((index) => Number.parseInt(bits.slice(index * 8, index * 8 + 8), 2));
  data.push(...range(length - data.length).map((index) => (index % 2 ? 0x11 : 0xec)));
  const blocks = range(blockCount).map((index) => data.splice(0, Math.floor(data.length / (blockCount - index))));
  return [...interleaved(blocks), ...interleaved(blocks.map((block) => checkBytesOf(block, checkCount)))];
}

/** @param {string} text @returns {Grid | undefined} nothing for over 666 bytes */
export function qrModules(text) {
  for (let version = 1; version <= BLOCKS.length; version++) {
    const grid = emptyGrid(version);
    const free = freeModules(grid);
    const words = codewords(new TextEncoder().encode(text), version, free.length >> 3);
    if (!words) continue;
    const bits = words.map((word) => bitsOf(word, 8)).join("");
    for (const [index, { row, column }] of free.entries())
      grid[row][column] = (bits[index] === "1") !== ((row + column) % 2 === 0);
    return grid;
  }
}

/** @param {string} text @returns {string} a data: URI, or nothing if the text is too long */
export function qrImage(text) {
  const grid = qrModules(text);
  if (!grid) return "";
  const side = grid.length + 2 * BORDER;
  const dark = grid.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x + BORDER} ${y + BORDER}h1v1h-1z` : "")));
  const paths = `<path fill="#fff" d="M0 0h${side}v${side}H0z"/><path fill="#17122b" d="${dark.join("")}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}">${paths}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
