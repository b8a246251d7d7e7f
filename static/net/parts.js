// The parts of the page that a first round does without. scripts/build.js gives each its own script, styles and words.
import { FILES } from "../lib/site.js";
import { showBusy } from "../lib/tap-gate.js";
import { sleep } from "../lib/time.js";
import { notify, set, state } from "../store/store.js";
import { loadWordsOf, refusalText } from "../store/words.js";

const PARTS = {
  advice: () => import("../replay/advice.js"),
  answers: () => import("../table/answers.js"),
  askers: () => import("../ui/askers.js"),
  asking: () => import("../home/asking.js"),
  bundle: () => import("../home/bundle/question.js"),
  chat: () => import("../menu/chat.js"),
  clash: () => import("../lobby/clash.js"),
  cover: () => import("../shared-device/cover.js"),
  daily: () => import("../home/daily.js"),
  ended: () => import("../home/ended.js"),
  evening: () => import("../lobby/evening.js"),
  fixedTable: () => import("../scores/fixed-table.js"),
  history: () => import("../scores/history.js"),
  hostQuestions: () => import("../room/host-questions.js"),
  leftover: () => import("../lobby/leftover.js"),
  listed: () => import("../home/listed.js"),
  listener: () => import("../room/listener.js"),
  menus: () => import("../menu/sheets.js"),
  moreRules: () => import("../lobby/more-rules.js"),
  party: () => import("../party/party.js"),
  partySetup: () => import("../party/setup.js"),
  partyTv: () => import("../party/tv.js"),
  poorLine: () => import("../room/poor-line.js"),
  reach: () => import("../lobby/invitation/reach.js"),
  refusals: () => import("../store/rare-refusals.js"),
  replay: () => import("../replay/replay.js"),
  rulebook: () => import("../menu/rulebook.js"),
  scenes: () => import("../scenes/scenes.js"),
  scores: () => import("../scores/scores.js"),
  sharedDevice: () => import("../shared-device/connection.js"),
  takeOver: () => import("../home/take-over.js"),
  tv: () => import("../tv/tv.js"),
  twoSeats: () => import("../home/two-seats.js"),
  typedAddress: () => import("../lobby/invitation/typed-address.js"),
};
const RETRY_MS = 3000;

/** @typedef {keyof typeof PARTS} PartName
 * @typedef {{[Name in PartName]: Awaited<ReturnType<(typeof PARTS)[Name]>>}} Parts */

/** @type {Record<string, Promise<unknown>>} */
const loading = {};

/** @param {string} name */
function loadStyles(name) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href: `${FILES}${name}.css`, onload, onerror }));
  });
}

/** A browser never asks twice for a module, so after a failure the page loads again, once the server is in reach. */
async function reloadWhenOnline() {
  while (!(await fetch(`${FILES}main.js`, { method: "HEAD", cache: "no-store" }).catch(() => null))) {
    notify(refusalText("offline"));
    await sleep(RETRY_MS);
  }
  location.reload();
}

/** Puts a part into `state.parts`. If that fails, the promise never settles.
 * @template {PartName} Name @param {Name} name @returns {Promise<Parts[Name]>} */
export function loadPart(name) {
  loading[name] ??= new Promise((resolve) => {
    const rest = showBusy();
    Promise.all([PARTS[name](), loadStyles(name), loadWordsOf(name)]).then(([part]) => {
      rest();
      set({ parts: { ...state.parts, [name]: part } });
      resolve(part);
    }, reloadWhenOnline);
  });
  return /** @type {Promise<Parts[Name]>} */ (loading[name]);
}
