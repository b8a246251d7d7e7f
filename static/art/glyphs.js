// Each rank's sign, as strokes on a 24 by 32 grid, so that no font is needed.

/** @type {Record<string, string>} */
export const GLYPHS = {
  0: "M12 4c-5 0-7.5 4-7.5 12S7 28 12 28s7.5-4 7.5-12S17 4 12 4z",
  1: "M7 9l7-5v24",
  2: "M5 10c0-8 14-8 14 0 0 6-14 11-14 18h14.5",
  3: "M5 4h13l-7 9c11 0 11 15 1 15-4 0-6-2-7-4",
  4: "M16 28V4L3.5 21H21",
  5: "M18 4H7L6 15c5-4 13-2 13 6 0 8-11 9-14 4",
  6: "M14 3C9 7 5.5 12 5.5 18a6.5 6.5 0 1 0 .1-1M6 32h12",
  7: "M4 4h16L10 28",
  8: "M12 14.5a5.5 5.5 0 1 1 .01 0M12 14.5a7 7 0 1 0 .01 0",
  9: "M10 25c5-4 8.5-9 8.5-15a6.5 6.5 0 1 0-.1 1M6 32h12",
  skip: "M12 4.5a11.5 11.5 0 1 0 .01 0M4 24L20 8",
  reverse: "M1 9h21M16 3l6 6-5 5M23 23H2M8 29l-6-6 5-5",
  skipall: "M23 19A11.5 11.5 0 1 1 21 9M23 2v8h-8M12 16.5h.01",
  flip: "M5 2l19 4-5 24-19-4zM24 6L0 26M23 12L5 27M21 18l-11 10M20 24l-5 5",
  plus: "M12 8v16M4 16h16",
  color: "M12 3c3 6 8 11 8 17a8 8 0 0 1-16 0c0-6 5-11 8-17",
  discardall: "M2 3v7M12 1v19M22 3v7M5 15l7 7 7-7M0 30h24",
  roulette: "M12 3a13 13 0 1 0 .01 0M12 3v26M1 9.5l22 13M23 9.5l-22 13",
  // Six with no bar under it, for after a plus.
  draw6: "M15 4C9 8 5.5 14 5.5 21a6.5 6.5 0 1 0 .1-1",
};
