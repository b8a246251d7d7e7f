// A dozen animals, each told apart by its outline as well as its colour, and their moods. On a 40 by 40 grid.

import { h } from "../lib/dom.js";

const HEAD = "M20 11c-8 0-13 5-13 12s6 11 13 11 13-4 13-11-5-12-13-12";
const [NIGHT, TEAR] = ["#231942", "#2f9bff"];

/** `lines` are always there, and `smile` only while it is calm. `eyes` has their height, and then where each is.
 * @type {Record<string, {ground: string, fur: string, body: string, patch?: string, lines?: string, smile?: string,
 *   eyes: number[], mouth: number[]}>} */
const ANIMALS = {
  fox: {
    ground: "#cfe8ff",
    fur: "#f07a21",
    body: "M6 6l9 7h10l9-7 1 17-15 13L5 23z",
    patch: "M5 23q10 0 15 10 5-10 15-10L20 36z",
    smile: "M20 32v1",
    eyes: [21, 14.5, 25.5],
    mouth: [20, 30],
  },
  owl: {
    ground: "#ffe9a8",
    fur: "#8a5a36",
    body: "M7 7l8 4h10l8-4v19c0 12-26 12-26 0z",
    patch: "M14 15a6 6 0 1 0 .1 0M26 15a6 6 0 1 0 .1 0",
    smile: "M18 27l2 3 2-3",
    eyes: [20.5, 14, 26],
    mouth: [20, 30],
  },
  cat: {
    ground: "#ffd3e4",
    fur: "#8d93a8",
    body: `${HEAD}M7 22V6l11 7zM33 22l-11-9 11-7z`,
    patch: "M20 24a5 4 0 1 0 .1 0",
    lines: "M3 25l7 1M37 25l-7 1M4 30l6-1M36 30l-6-1",
    smile: "M20 26h.1",
    eyes: [20.5, 14.5, 25.5],
    mouth: [20, 29],
  },
  frog: {
    ground: "#fff3c9",
    fur: "#45ad4a",
    body: "M20 15C9 15 4 20 4 26s8 9 16 9 16-3 16-9-5-11-16-11M12 8a6 6 0 1 0 .1 0M28 8a6 6 0 1 0 .1 0",
    patch: "M12 10a4 4 0 1 0 .1 0M28 10a4 4 0 1 0 .1 0",
    smile: "M11 26q9 7 18 0",
    eyes: [13.5, 12, 28],
    mouth: [20, 27],
  },
  bear: {
    ground: "#cdf0d2",
    fur: "#a9713f",
    body: `${HEAD}M10 7a5 5 0 1 0 .1 0M30 7a5 5 0 1 0 .1 0`,
    patch: "M20 23a6 5 0 1 0 .1 0",
    smile: "M19 26h2M20 27v3",
    eyes: [20, 14, 26],
    mouth: [20, 28.5],
  },
  fish: {
    ground: "#bfeaf5",
    fur: "#f2543f",
    body: "M3 22c6-13 18-12 25-3l9-7v20l-9-7c-7 9-19 10-25-3",
    patch: "M17 13q4 9 0 18h4q4-9 0-18z",
    eyes: [19, 11],
    mouth: [11, 26],
  },
  bee: {
    ground: "#dcd3ff",
    fur: "#ffc21a",
    body: "M20 15C10 15 5 20 5 25s5 10 15 10 15-5 15-10-5-10-15-10",
    patch: "M20 16C9 6 20 0 22 13 28 0 38 10 24 16z",
    lines: "M21 17v16M28 18v14",
    eyes: [22.5, 12],
    mouth: [13, 29.5],
  },
  rabbit: {
    ground: "#ffc9a8",
    fur: "#fff",
    body: "M20 17c-7 0-11 4-11 10s5 9 11 9 11-3 11-9-4-10-11-10M14 2c-6 0-4 16 0 18s6-18 0-18M26 2c-6 0-4 20 0 18s6-18 0-18",
    smile: "M18 30l2 1 2-1",
    eyes: [24, 15, 25],
    mouth: [20, 31.5],
  },
  pig: {
    ground: "#d5f0b8",
    fur: "#f595b4",
    body: `${HEAD}M6 8l1 12 10-7zM34 8l-11 5 10 7z`,
    patch: "M20 22a6.5 4 0 1 0 .1 0",
    lines: "M18 25.5v1M22 25.5v1",
    eyes: [18.5, 14, 26],
    mouth: [20, 32.5],
  },
  chick: {
    ground: "#a9d8ff",
    fur: "#ffdf3d",
    body: `${HEAD}M15 5l3 8h4l3-8-5 3z`,
    smile: "M17 26h6l-3 4z",
    eyes: [20.5, 14.5, 25.5],
    mouth: [20, 28.5],
  },
  whale: {
    ground: "#ffe3cf",
    fur: "#2f7fe0",
    body: "M3 25c0-14 22-14 25-1l3-4-2-6 5 2 4-2-2 7C34 38 3 38 3 25",
    patch: "M4 28q12 4 24 2c-7 7-21 5-24-2",
    lines: "M14 11q0-5-4-5M14 11q0-5 4-5",
    eyes: [22.5, 11],
    mouth: [13, 30],
  },
  mouse: {
    ground: "#fbd0d0",
    fur: "#b3a6c9",
    body: "M20 15c-13 0-11 12 0 21 11-9 13-21 0-21M9 6a7 7 0 1 0 .1 0M31 6a7 7 0 1 0 .1 0",
    patch: "M9 9a4 4 0 1 0 .1 0M31 9a4 4 0 1 0 .1 0",
    smile: "M20 33h.1",
    eyes: [22.5, 15.5, 24.5],
    mouth: [20, 30],
  },
};

/** Each path begins at an eye or at the mouth, and is a line unless it has a colour. Two paths are a left and a right.
 * @typedef {[path: string | string[], color?: string]} Feature
 * @type {Record<Mood | "calm", {eyes: Feature[], mouth?: Feature, drop?: true}>} */
const MOODS = {
  calm: { eyes: [["v1"]] },
  wince: {
    eyes: [
      [["m-2.5-2.5 4.5 2.5-4.5 2.5", "m2.5-2.5-4.5 2.5 4.5 2.5"]],
      [["m-4 3q-7 2-5 7 5 1 5-7", "m4 3q7 2 5 7-5 1-5-7"], TEAR],
    ],
    mouth: ["m-5 3.5q0-7 5-7t5 7z", NIGHT],
  },
  gloat: { eyes: [["m-5.5-3h11v3q-5.5 8-11 0z", NIGHT], [["m-8-2h17", "m8-2h-9"]]], mouth: ["m-4 0q6 3 9-2"] },
  sweat: { eyes: [["m0-4a4 4 0 1 0 .1 0", "#fff"], ["h.1"]], mouth: ["m-5 1l2.5-2 2.5 2 2.5-2 2.5 2"], drop: true },
  cheer: { eyes: [["m-3 1.5q3-6 6 0"]], mouth: ["m-6-2.5h12q0 7.5-6 7.5t-6-7.5", "#b3161f"] },
  cross: { eyes: [[["m-3-4 6 3m-3 2v.5", "m3-4-6 3m3 2v.5"]]], mouth: ["m-4 1.5q4-4 8 0"] },
  dazed: { eyes: [["m-2.5-2.5 5 5m0-5-5 5"]], mouth: ["m0-2a2.5 3 0 1 0 .1 0", NIGHT] },
};

export const AVATARS = /** @type {Player["avatar"][]} */ (Object.keys(ANIMALS));

/** @type {Record<string, VNode>} */
const made = {};

/** @param {string} d @param {string} [fill] */
const path = (d, fill) => h(fill ? "path" : "path.strokes", { d, fill });

/** @param {Feature} feature @param {number} x @param {number} y */
const featureAt = ([paths, color], x, y, side = 0) =>
  path(`M${x} ${y}${typeof paths === "string" ? paths : paths[side]}`, color);

/** @param {string} name @param {Mood} [mood] */
export function animal(name, mood) {
  const { ground, fur, body, patch, lines, smile, eyes, mouth } = ANIMALS[name] ?? ANIMALS.fox;
  const [[height, ...places], look] = [eyes, MOODS[mood ?? "calm"]];
  made[`${name} ${mood}`] ??= h(
    "svg.animal",
    { viewBox: "0 0 40 40", "aria-hidden": true, "data-mood": mood },
    h("rect", { width: 40, height: 40, fill: ground }),
    body.split(/(?=M)/).map((d) => path(d, fur)),
    patch && path(patch, "#fff4e6"),
    lines && path(lines),
    look.eyes.flatMap((feature) => places.map((x, side) => featureAt(feature, x, height, side))),
    look.mouth ? featureAt(look.mouth, mouth[0], mouth[1]) : smile && path(smile),
    look.drop && path("M32 6q-9 12 0 12t0-12", TEAR),
  );
  return made[`${name} ${mood}`];
}
