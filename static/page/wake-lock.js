// Keeps the screen on in a room. Plain http has no such lock.

/** @type {Promise<WakeLockSentinel | void> | null} */
let awake = null;

/** Called after each drawing. The browser itself lets go when the tab is hidden. @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted && !document.hidden) awake ??= navigator.wakeLock?.request("screen").catch(() => {}) ?? null;
  else {
    awake?.then((lock) => lock?.release());
    awake = null;
  }
}

// WebKit grants a page's first lock only just after a tap, and any browser may take one back.
addEventListener("click", async () => {
  const asked = awake;
  const lock = await asked;
  if (!asked || asked !== awake || (lock && !lock.released)) return;
  awake = null;
  keepAwake(true);
});
