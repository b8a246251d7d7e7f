/** In milliseconds. A test that is about something else passes shorter ones in. */
export const DURATIONS = {
  /** A new control takes no tap for so long. */
  seen: 350,
  /** The same for what a tap has brought to its own spot. */
  echo: 600,
  /** The last card of a round stays in sight before the scores. */
  linger: 1500,
  /** Between two drawings of a clock. */
  tick: 500,
  /** Between two requests for what no socket brings. */
  poll: 2000,
  /** From the start to the service worker's, since the way to a seat comes first. */
  beforeWorker: 2000,
  .../** @type {{lastcardDurations?: object}} */ (window).lastcardDurations,
};

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
