// A dozen animals, each told apart by its outline as well as its colour. On a 40 by 40 grid.

import { h } from "../lib/dom.js";

const HEAD = "M20 11c-8 0-13 5-13 12s6 11 13 11 13-4 13-11-5-12-13-12";
const EYES = "M15 21v1M25 21v1";

/** The ground, the fur, the outline, the light patches and the dark strokes. @type {Record<string, string[]>} */
const ANIMALS = {
  fox: [
    "#cfe8ff",
    "#f07a21",
    "M6 6l9 7h10l9-7 1 17-15 13L5 23z",
    "M5 23q10 0 15 10 5-10 15-10L20 36z",
    `${EYES}M20 32v1`,
  ],
  owl: [
    "#ffe9a8",
    "#8a5a36",
    "M7 7l8 4h10l8-4v19c0 12-26 12-26 0z",
    "M14 15a6 6 0 1 0 .1 0M26 15a6 6 0 1 0 .1 0",
    "M14 21h.1M26 21h.1M18 27l2 3 2-3",
  ],
  cat: [
    "#ffd3e4",
    "#8d93a8",
    `${HEAD}M7 22V6l11 7zM33 22l-11-9 11-7z`,
    "M20 24a5 4 0 1 0 .1 0",
    `${EYES}M20 26h.1M3 25l7 1M37 25l-7 1M4 30l6-1M36 30l-6-1`,
  ],
  frog: [
    "#fff3c9",
    "#45ad4a",
    "M20 15C9 15 4 20 4 26s8 9 16 9 16-3 16-9-5-11-16-11M12 8a6 6 0 1 0 .1 0M28 8a6 6 0 1 0 .1 0",
    "M12 10a4 4 0 1 0 .1 0M28 10a4 4 0 1 0 .1 0",
    "M12 14h.1M28 14h.1M11 26q9 7 18 0",
  ],
  bear: [
    "#cdf0d2",
    "#a9713f",
    `${HEAD}M10 7a5 5 0 1 0 .1 0M30 7a5 5 0 1 0 .1 0`,
    "M20 23a6 5 0 1 0 .1 0",
    "M14 20v1M26 20v1M19 26h2M20 27v3",
  ],
  fish: [
    "#bfeaf5",
    "#f2543f",
    "M3 22c6-13 18-12 25-3l9-7v20l-9-7c-7 9-19 10-25-3",
    "M17 13q4 9 0 18h4q4-9 0-18z",
    "M10 20h.1",
  ],
  bee: [
    "#dcd3ff",
    "#ffc21a",
    "M20 15C10 15 5 20 5 25s5 10 15 10 15-5 15-10-5-10-15-10",
    "M20 16C9 6 20 0 22 13 28 0 38 10 24 16z",
    "M11 24h.1M20 17v16M27 18v14",
  ],
  rabbit: [
    "#ffc9a8",
    "#fff",
    "M20 17c-7 0-11 4-11 10s5 9 11 9 11-3 11-9-4-10-11-10M14 2c-6 0-4 16 0 18s6-18 0-18M26 2c-6 0-4 20 0 18s6-18 0-18",
    "",
    "M16 25v1M24 25v1M18 30l2 1 2-1",
  ],
  pig: [
    "#d5f0b8",
    "#f595b4",
    `${HEAD}M6 8l1 12 10-7zM34 8l-11 5 10 7z`,
    "M20 23a6.5 4.5 0 1 0 .1 0",
    "M14 19v1M26 19v1M18 27v1M22 27v1",
  ],
  chick: ["#a9d8ff", "#ffdf3d", `${HEAD}M15 5l3 8h4l3-8-5 3z`, "", `${EYES}M17 26h6l-3 4z`],
  whale: [
    "#ffe3cf",
    "#2f7fe0",
    "M3 25c0-14 22-14 25-1l3-4-2-6 5 2 4-2-2 7C34 38 3 38 3 25",
    "M4 28q12 4 24 2c-7 7-21 5-24-2",
    "M10 24h.1M14 11q0-5-4-5M14 11q0-5 4-5",
  ],
  mouse: [
    "#fbd0d0",
    "#b3a6c9",
    "M20 15c-13 0-11 12 0 21 11-9 13-21 0-21M9 6a7 7 0 1 0 .1 0M31 6a7 7 0 1 0 .1 0",
    "M9 9a4 4 0 1 0 .1 0M31 9a4 4 0 1 0 .1 0",
    "M16 23v1M24 23v1M20 33h.1",
  ],
};

export const AVATARS = /** @type {Player["avatar"][]} */ (Object.keys(ANIMALS));

/** @type {Record<string, VNode>} */
const made = {};

/** @param {string} name */
export function animal(name) {
  const [ground, fur, outline, light, dark] = ANIMALS[name] ?? ANIMALS.fox;
  made[name] ??= h(
    "svg.animal",
    { viewBox: "0 0 40 40", "aria-hidden": true },
    h("rect", { width: 40, height: 40, fill: ground }),
    outline.split(/(?=M)/).map((d) => h("path", { d, fill: fur })),
    h("path", { d: light, fill: "#fff4e6" }),
    h("path.strokes", { d: dark }),
  );
  return made[name];
}
