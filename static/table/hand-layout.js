// Where the cards of a hand lie.

const THUMB = 44;
const TALLNESS = 92 / 64;
const READABLE = 24; // a card's corner, with its rank and its colour's shape
const LIFT = 14;
const [SMALLEST, SMALLEST_IN_ONE_ROW] = [48, 60];

/**
 * The fewest rows in which each card has a strip that a thumb can hit. If there are none, only the `wide` cards do.
 * If that leaves another too thin to read, the cards stand in columns, and the hand scrolls.
 * A place is the card's middle, from the middle of the hand, and its top.
 * @param {boolean[]} wide @param {number} width @param {number} height
 * @returns {{size: number, rows: number, needed: number, places: number[][], scrolls?: boolean}}
 */
export function layOut(wide, width, height) {
  const count = wide.length;
  const mostRows = Math.max(1, 1 + Math.floor((height - SMALLEST * TALLNESS) / THUMB));
  for (let rows = 1; rows <= mostRows; rows++) {
    const perRow = Math.ceil(count / rows) || 1;
    const tallest = (height - (rows > 1 ? (rows - 1) * THUMB : LIFT)) / TALLNESS;
    const size = Math.min(rows > 1 ? 80 : 108, Math.max(80, width / 6), tallest, width - (perRow - 1) * THUMB);
    if (size < (rows === 1 && mostRows > 1 ? SMALLEST_IN_ONE_ROW : SMALLEST)) continue;
    const step = Math.min(Math.max(THUMB, size * 0.86), (width - size) / (perRow - 1 || 1));
    return placed(
      wide.map(() => step),
      (perRow - 1) * step + 0.01,
      size,
      height,
    );
  }
  const size = Math.min(SMALLEST, height / TALLNESS);
  for (let thin = THUMB; thin >= READABLE; thin -= 2) {
    const steps = wide.map((isWide) => (isWide ? THUMB : thin));
    const laid = placed(steps, width - size, size, height);
    if (laid.rows <= mostRows) return laid;
  }
  // The edge cuts a column in half, which shows that there is more.
  const step = (width + 10) / (Math.floor(width / THUMB - 0.5) + 0.5);
  return {
    size,
    rows: mostRows,
    needed: size * TALLNESS + (mostRows - 1) * THUMB,
    places: wide.map((_, index) => [
      (size - width) / 2 + Math.floor(index / mostRows) * step,
      (index % mostRows) * THUMB,
    ]),
    scrolls: true,
  };
}

/** @param {number[]} steps from each card to the next @param {number} reach from a row's first card to its last
 * @param {number} size @param {number} height */
function placed(steps, reach, size, height) {
  /** @type {number[][]} */
  const rows = [[]];
  let x = 0;
  for (const step of steps) {
    if (x > reach) {
      rows.push([]);
      x = 0;
    }
    rows[rows.length - 1].push(x);
    x += step;
  }
  const drop = Math.min(Math.max(THUMB, size * 0.74), (height - size * TALLNESS) / (rows.length - 1 || 1));
  return {
    size,
    rows: rows.length,
    needed: size * TALLNESS + (rows.length > 1 ? (rows.length - 1) * drop : LIFT),
    places: rows.flatMap((row, index) => row.map((left) => [left - row[row.length - 1] / 2, index * drop])),
  };
}
