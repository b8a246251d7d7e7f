// What the scenes are played with. Each is drawn on a grid of 100, around its centre.

import { h } from "../lib/dom.js";
import { GLYPHS } from "../ui/glyphs.js";
import { icon } from "../ui/icons.js";

export const [RED, ORANGE, GOLD, GREEN, BLUE, PURPLE] = [
  "#e5232b",
  "#ff8a1e",
  "#ffc21a",
  "#18a558",
  "#2f9bff",
  "#9257f5",
];
export const WHITE = "#fff";
const [NIGHT, IRON] = ["#231942", "#3d3560"];

/** @param {number} radius */
const disc = (radius, x = 0, y = 0) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .1 0z`;

/** @param {number} count @param {(point: (radius: number) => string, index: number) => string} piece */
const around = (count, piece) =>
  Array.from({ length: count }, (_, index) => {
    const angle = (index * 2 * Math.PI) / count;
    return piece((radius) => `${Math.round(radius * Math.sin(angle))} ${Math.round(-radius * Math.cos(angle))}`, index);
  }).join("");

/** @param {number} points @param {number} outer @param {number} inner */
const star = (points, outer, inner) =>
  `${around(points * 2, (at, index) => (index ? "L" : "M") + at(index % 2 ? inner : outer))}z`;

/** @param {number} count @param {number} from @param {number} to */
const rays = (count, from, to) => around(count, (at) => `M${at(from)}L${at(to)}`);

/** Shapes in a colour, or lines in a colour and a width. @typedef {[path: string, color: string, width?: number][]} Art */

/** @type {Art} */
const LENS = [
  ["M22 22l22 22", "#8a552c", 11],
  [disc(38, -6, -6), WHITE],
];

/** @type {Record<string, Art>} */
const ART = {
  star: [[star(10, 50, 34), RED]],
  bomb: [
    ["M18-24q6-16 18-14", "#e8cf9e", 5],
    ["M40-54l4 10 10 2-8 7 2 11-9-6-10 5 2-11-7-7 11-2z", GOLD],
    [disc(40, 0, 8), IRON],
    ["M-28-4q4-14 17-18", "#a9a2cf", 4],
  ],
  blast: [
    ["M-6-56 8-30 34-52 30-22 58-22 36 0 56 24 26 22 28 54 4 30-16 56-20 26-54 34-34 8-58-12-30-18-38-46-14-30z", GOLD],
    [star(8, 38, 27), "#e8590c"],
    ["M-52-46l10-6 4 10zM46 38l12 2-6 10zM48-46l10 6-10 6zM-48 46l10-4v12z", IRON],
  ],
  ring: [[disc(44), WHITE, 3]],
  stop: [[`${disc(42)}M-29 29 29-29`, RED, 10]],
  circuit: [["M-42-14A44 44 0 0 1 36-25m-16 0 17 1 3-16M42 14A44 44 0 0 1-36 25m16 0-17-1-3 16", GREEN, 3.5]],
  u_turn: [
    [disc(46), GREEN],
    ["M20 26V-6a18 18 0 0 0-36 0v28m-14-14 14 16 14-16", WHITE, 9],
  ],
  moon: [
    [disc(46), PURPLE],
    ["M30 10A31 31 0 1 1-4-31a25 25 0 0 0 34 41", GOLD],
  ],
  sun: [
    [star(12, 50, 36), ORANGE],
    [disc(29), GOLD],
  ],
  swap: [
    ["M-40-26l30-8 12 46-30 8z", GOLD],
    ["M10-20l30 8-12 46-30-8z", PURPLE],
    ["M-6-44Q26-52 36-26m-14-6 14 6 6-14M6 44Q-26 52-36 30m14 4-14-4-4 14", WHITE, 5],
  ],
  lens: LENS,
  lie: [...LENS, ["M-22-22 10 10M10-22-22 10", RED, 9]],
  truth: [...LENS, ["M-24-6l13 13 23-27", GREEN, 9]],
  halo: [["M-26-44a26 8 0 1 0 0-.1", GOLD, 6]],
  shout: [
    [rays(10, 48, 58), GOLD, 5],
    ["M-48 0c0-44 96-44 96 0S-48 44-48 0", GOLD],
  ],
  net: [
    ["M-20-34v68M0-40v80M20-34v68M-34-20h68M-40 0h80M-34 20h68", WHITE, 1.2],
    ["M30 30l28 28", "#8a552c", 8],
    [disc(41), GREEN, 6],
  ],
  glove: [
    ["M-46-18h22v40h-22z", WHITE],
    ["M-28-22C-14-46 48-48 48-2 48 36-6 44-28 26z", RED],
    ["M-14 12c10-14 38-10 36 6S-8 36-16 28", RED],
  ],
  stars: [[around(4, (at) => `M${at(48)}m0-16 4 11 12 1-9 8 3 12-10-7-10 7 3-12-9-8 12-1z`), GOLD]],
  crown: [
    ["M-38 26-46-24-22-4 0-36 22-4l24-20-8 50z", GOLD],
    [disc(7, 0, 8), RED],
  ],
  rays: [[rays(14, 36, 50), GOLD, 3]],
  wheel: [RED, GOLD, GREEN, BLUE].map((color, index) => [
    `M0 0${["V-46A46 46 0 0 1 46 0", "H46A46 46 0 0 1 0 46", "V46A46 46 0 0 1-46 0", "H-46A46 46 0 0 1 0-46"][index]}z`,
    color,
  ]),
  shield: [["M0-46q20 12 40 10C42 10 30 34 0 48-30 34-42 10-40-36q20 2 40-10", BLUE]],
  bolt: [["M14-48-30 8h24l-8 40 44-58H6z", GOLD]],
  flag: [
    ["M-28-40q16-8 32 0t34 0V0q-18 8-34 0t-32 0z", GREEN],
    ["M-30-44v90", WHITE, 5],
  ],
  clock: [
    [disc(44), WHITE],
    ["M0-28V0l20 12", RED, 6],
  ],
  tomato: [
    ["M0-28C56-44 62 42 0 42S-56-44 0-28", RED],
    ["M0-44l6 14 18-4-12 14 6 12L0-16l-18 8 6-12-12-14 18 4z", GREEN],
  ],
  snowball: [
    [disc(40), WHITE],
    [rays(6, 0, 22), "#8fd0ff", 4],
  ],
  flower: [
    [`M0-20${around(6, (at, index) => (index ? `A13 13 0 1 1 ${at(20)}` : ""))}A13 13 0 1 1 0-20`, "#ff8ec6"],
    [disc(14), GOLD],
  ],
  love: [["M0 42C-84-10-30-66 0-22 30-66 84-10 0 42", "#ff4f87"]],
};

/** What is left of it on a face, which still shows below. @param {string} color @returns {Art} */
const splat = (color) => [
  [
    "M-38-22c-12-16 8-22 14-16 2-18 22-14 24-6 10-14 28-4 24 6 18-4 24 14 10 18 2 22-12 22-12 4-6 6-12 4-14-2-2 16-14 16-14 2-8 6-14 2-16-2-2 20-18 18-16-4",
    color,
  ],
  [disc(5, -46, 6) + disc(6, 46, -42) + disc(4, 44, 8), color],
];
Object.assign(ART, { tomato_splat: splat(RED), snowball_splat: splat(WHITE) });

/** @param {string} name */
export const hasArt = (name) => name in ART;

/** @param {Art[0]} part */
const drawn = ([d, color, width]) =>
  width
    ? [
        h("path.line", { d, stroke: NIGHT, "stroke-width": width + 3 }),
        h("path.line", { d, stroke: color, "stroke-width": width }),
      ]
    : h("path", { d, fill: color });

/** A card's own sign, on a disc. @param {string} rank */
const badge = (rank) => [
  drawn([disc(46), PURPLE]),
  h("path.line", { d: GLYPHS[rank], stroke: WHITE, "stroke-width": 3.5, transform: "scale(2) translate(-12 -16)" }),
];

/** @param {string} name of a prop, a card's sign or a face @param {string} [label] written on it */
export function art(name, label) {
  const shapes = ART[name]?.flatMap(drawn) ?? (GLYPHS[name] && badge(name).flat());
  return h(
    "span.art",
    { "data-art": name },
    shapes ? h("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, shapes) : icon(name),
    label && h("b", { dir: "ltr", translate: "no" }, label),
  );
}

/** @param {string} name @param {number} size in pixels @param {string} [label] */
export const sized = (name, size, label) => h(".prop", { style: { "--size": `${size}px` } }, art(name, label));

/** A line in the screen's own coordinates, seen from its first point. With a `head`, it is an arrow.
 * @param {import("./places.js").Point[]} points a start, a control point and an end
 * @param {string} color @param {number} width */
export function line([start, control, end], color, width, head = 0) {
  const at = (/** @type {import("./places.js").Point} */ { x, y }) => `${x - start.x} ${y - start.y}`;
  const back = Math.atan2(control.y - end.y, control.x - end.x);
  const barbs = [-0.55, 0.55].map(
    (turn) => `M${at(end)}l${head * Math.cos(back + turn)} ${head * Math.sin(back + turn)}`,
  );
  const d = `M0 0Q${at(control)} ${at(end)}${barbs.join("")}`;
  /** @param {string} stroke @param {number} share */
  const layer = (stroke, share) => h("path.line", { d, stroke, "stroke-width": width * share });
  return h("svg.trail", null, layer(color === WHITE || color === GOLD ? NIGHT : WHITE, 1.7), layer(color, 1));
}
