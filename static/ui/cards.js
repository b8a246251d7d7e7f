// The card art: a doorway with the rank standing in it.

import { h } from "../lib/dom.js";
import { cardName, faceOf } from "../store/words.js";
import { GLYPHS } from "./glyphs.js";
import { SHAPES } from "./icons.js";

/** @type {Record<Side, string[]>} */
export const COLORS = { light: ["red", "yellow", "green", "blue"], dark: ["teal", "pink", "orange", "purple"] };

const DOORWAY = "M17 83V45a19 19 0 0 1 38 0v38z";
const NESTED_DOORWAYS = [21, 16, 11, 6].map((r) => `M${36 - r} 84V46a${r} ${r} 0 0 1 ${2 * r} 0v38z`);

/** @param {string} selector @param {string} d @param {number} x @param {number} y @param {number} scale */
const placed = (selector, d, x, y, scale, props = {}) =>
  h(selector, { d, transform: `translate(${x} ${y}) scale(${scale})`, ...props });

/** Centred on x, y. @param {string} selector @param {string} rank @param {number} x @param {number} y
 * @param {number} size */
function glyph(selector, rank, x, y, size) {
  const [before, amount] = rank.split("draw");
  /** @param {string} name @param {number} dx @param {number} dy @param {number} scale */
  const sign = (name, dx, dy, scale) =>
    placed(
      selector,
      GLYPHS[name] ?? GLYPHS.plus,
      x + (dx - 12 * scale) * size,
      y + (dy - 16 * scale) * size,
      size * scale,
    );
  if (amount === undefined) return [sign(rank, 0, 0, 1)];
  const dy = before ? 7 : 0;
  return [
    ...(before ? [sign(before, 0, -17, 0.6)] : []),
    ...(amount === "10"
      ? [sign("plus", -15, 0, 0.5), sign("1", -4, 0, 0.8), sign("0", 11.5, 0, 0.8)]
      : [sign("plus", -9.2, dy, 0.65), sign(rank in GLYPHS ? rank : amount, 6.7, dy, 0.85)]),
  ];
}

/** @param {Side} side @param {number} x @param {number} y @param {number} size */
const fourShapes = (side, x, y, size) =>
  COLORS[side].map((color, index) =>
    placed("path.pip", SHAPES[color], x + (index % 3 ? 26 * size : 0), y + (index > 1 ? 26 * size : 0), size, {
      "data-color": color,
    }),
  );

/** @param {string} name @param {Side} side */
function face(name, side) {
  const { color, rank } = faceOf(name);
  const wide = rank.includes("draw");
  const corner =
    rank === "wild"
      ? fourShapes(side, 7, 7, 0.32)
      : glyph("path.corner", rank, wide ? 17 : 13, wide && !rank.startsWith("draw") ? 19 : 15, 0.56);
  if (color !== "wild") {
    const size = wide ? 0.92 : rank.length > 1 ? 1 : 1.2;
    return [
      h("path.doorway", { d: DOORWAY }),
      ...glyph("path.rank", rank, 36, 57, size),
      ...corner,
      placed("path.mark", SHAPES[color], 6.5, 28.5, 0.38),
      placed("path.mark", SHAPES[color], 44, 8, 0.5),
    ];
  }
  if (rank === "wild") return [h("path.doorway", { d: DOORWAY }), ...fourShapes(side, 21, 42, 0.6), ...corner];
  return [
    ...NESTED_DOORWAYS.map((d, index) => h("path.pip", { d, "data-color": COLORS[side][index] })),
    ...glyph("path.halo", rank, 36, 62, 0.92),
    ...glyph("path.corner", rank, 36, 62, 0.92),
    ...corner,
  ];
}

const back = () => [
  h("path.rings", { d: "M11 90V36a21 21 0 0 1 42 0v54M18 90V36a14 14 0 0 1 28 0v54" }),
  h("path.burst", { d: "M32 20l5 15 14-8-6 15 13 5-13 5 6 16-14-9-5 16-5-16-14 9 6-16-13-5 13-5-6-15 14 8z" }),
  h("path.doorway", { d: "M25 90V36a7 7 0 0 1 14 0v54z" }),
];

/** @type {Map<string, VNode>} */
const made = new Map();

/** @param {string | null} name null is a plain back @param {Side} [side] says which colours a wild shows */
export function card(name, side = "light") {
  const color = name ? faceOf(name).color : "back";
  const shown = COLORS.dark.includes(color) ? "dark" : COLORS.light.includes(color) ? "light" : side;
  const key = `${name} ${shown}`;
  const node =
    made.get(key) ??
    h(
      "svg.card",
      { viewBox: "0 0 64 92", "aria-hidden": true, "data-color": color, "data-face": shown },
      h("rect.paper", { x: 1.5, y: 1.5, width: 61, height: 89, rx: 7 }),
      name ? face(name, shown) : back(),
    );
  made.set(key, node);
  return node;
}

/** A card that a screen reader names. @param {string} name @param {Side} [side] */
export const picture = (name, side) =>
  h("span.picture", { role: "img", "aria-label": cardName(name) }, card(name, side));

/** Only the rank and the colour's shape, for very small sizes. @param {string} name @param {Side} side */
export function chip(name, side) {
  const { color, rank } = faceOf(name);
  return h(
    "svg.card.chip",
    { viewBox: "0 0 30 44", "aria-hidden": true, "data-color": color, "data-face": side },
    h("rect.paper", { x: 1, y: 1, width: 28, height: 42, rx: 5 }),
    rank === "wild" ? fourShapes(side, 5, 12, 0.4) : glyph("path.corner", rank, 15, 16, 0.62),
    color !== "wild" && placed("path.mark", SHAPES[color], 10, 29.5, 0.42),
  );
}

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "light" ? "dark" : "light");

const ORDER = [...COLORS.light, ...COLORS.dark, "wild"];

/** By colour, numbers before actions. @param {string} a @param {string} b */
export const byFace = (a, b) =>
  ORDER.indexOf(faceOf(a).color) - ORDER.indexOf(faceOf(b).color) || Number(a > b) - Number(a < b);
