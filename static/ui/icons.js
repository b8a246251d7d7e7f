// One set of line icons on a 24 by 24 grid, and the shape of each colour.

import { h } from "../lib/dom.js";

const FACE = "M12 2.5a9.5 9.5 0 1 0 .01 0";

/** @type {Record<string, string>} */
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h10",
  close: "M6 6l12 12M18 6L6 18",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  arrow: "M2 12h19M14 5l7 7-7 7",
  cards: "M11 5h9v14h-9zM7 7 2 9l4 12 5-2",
  plus: "M12 5v14M5 12h14",
  check: "M5 13l5 5 9-11",
  talk: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3",
  rules: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  people: "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M17 5c3 1 3 5 0 6M19 15c2 1 3 3 3 5",
  bot: "M5 9h14v11H5zM12 9V5M11 4h2M9 13v2M15 13v2M2 13v3M22 13v3",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  away: "M19 14A8 8 0 1 1 10 4a7 7 0 0 0 9 10",
  poor_line: "M2 9q10-9 20 0M7 14q5-4 10 0M12 19v1",
  phone: "M7 3h10v18H7zM11 18h2",
  screen: "M3 5h18v12H3zM8 21h8",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  home: "M5 20V11a7 7 0 0 1 14 0v9zM14 14v1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  download: "M12 3v12M8 11l4 4 4-4M5 20h14",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  send: "M4 12L3 4l18 8-18 8zh8",
  turn: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  more: "M5 11v2M12 11v2M19 11v2",
  grip: "M5 8h14M5 12h14M5 16h14",
  hint: "M9 18h6M10 21h4M9 15c-6-4-3-12 3-12s9 8 3 12z",
  clock: `${FACE}M12 7v5l3 2`,
  chart: "M4 20v-8h5M9 20V5h6v15M15 15h5v5H4",
  muted: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M2 2l20 20",
  sliders: "M4 7h9M19 7h1M16 4a3 3 0 1 0 .01 0M4 17h1M11 17h9M8 14a3 3 0 1 0 .01 0",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  smile: `${FACE}M9 9v1M15 9v1M8 14q4 4 8 0`,
  laugh: `${FACE}M7 10l1.5-2 1.5 2M14 10l1.5-2 1.5 2M7.5 13.5h9c-1 6-8 6-9 0`,
  wow: `${FACE}M9 8v1M15 8v1M12 13a2.2 2.5 0 1 0 .01 0`,
  sad: `${FACE}M9 9v1M15 9v1M8.5 17q3.5-4 7 0`,
  angry: `${FACE}M7 8l3 2M17 8l-3 2M9 16h6`,
  love: "M12 20C-4 10 6-1 12 8c6-9 16 2 0 12",
};

/** @type {Record<string, string>} */
export const SHAPES = {
  red: "M12 2l11 19H1z",
  yellow: "M12 2a10 10 0 1 0 .01 0",
  green: "M3 3h18v18H3z",
  blue: "M12 0l11 12-11 12L1 12z",
  teal: "M12 0c4 6 9 10 9 15a9 9 0 0 1-18 0c0-5 5-9 9-15",
  pink: "M12 22C-8 10 5-4 12 6c7-10 20 4 0 16",
  orange: "M12 0l3.6 8 8.4 1-6.3 6 1.7 8.5-7.4-4.3-7.4 4.3L6.3 15 0 9l8.4-1z",
  purple: "M23 15A11.5 11.5 0 1 1 11 1a9.5 9.5 0 0 0 12 14",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": name }, h("path", { d: ICONS[name] }));

/** @param {string} color */
export const shape = (color) =>
  h("svg.shape", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SHAPES[color] }));
