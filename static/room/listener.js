// For someone who plays by ear. A page can neither hear a screen reader nor cut it short, so it reckons how long
// the reader talks. It hands over one sentence at a time, and asks the bots to wait for the rest.

import { exposures, isAwaited, may, seated, serverNow } from "../store/queries.js";
import { remember } from "../store/storage.js";
import { drawNow, notify, state } from "../store/store.js";
import { t } from "../store/words.js";
import { send } from "./connection.js";
import { announce, handText, pacer, tell, turnText } from "./screen-reader.js";

// Fitted to Orca at its default rate, in English.
const [LETTER_MS, PAUSE_MS, KEY_ECHO_MS] = [70, 500, 700];
const ROLE_MS = 700; // "push button"
const ENTERING_MS = 1800; // "tool bar", "Focus mode"
const WHOLE_SYLLABLES = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\d]/gu;
const APART_MS = 400; // Chromium mixes up remarks that come closer together
const WORTH_ASKING_MS = 500;

/** Sentences that the reader has yet to get. @type {string[]} */
let queue = [];
let outlook = ""; // the sentence in it that the next turn puts out of date
let quietAt = 0;
let timer = 0;
/** The one that has the focus. @type {Element | null} */
let toolbar = document.activeElement?.closest("[role=toolbar]") ?? null;
let handedAt = 0;
/** The newest request to the bots, and the change that it was about. */
let asked = { until: 0, change: /** @type {object | undefined} */ (undefined) };

const newestChange = () => state.log[state.log.length - 1];

/** @param {string} text */
const duration = (text) => PAUSE_MS + LETTER_MS * text.replace(/\p{Cf}/gu, "").replace(WHOLE_SYLLABLES, "...").length;

/** Notes what the reader has just been given to say. @param {string} text */
export function count(text) {
  handedAt = Date.now();
  quietAt = Math.max(quietAt, handedAt) + duration(text);
}

export function dropQueue() {
  queue = [];
}

/** A race is waited out, so that nothing is said over it and a bot cannot close it early. */
function askBotsToWait() {
  const { view } = state;
  const game = view?.game;
  if (!game || !may(view, "listen")) return;
  const [next, races, now] = [seated(view.room)[game.turn ?? -1], exposures(game), Date.now()];
  if (!(next?.bot || next?.stand_in || races.length || view.room.rules.jump_in)) return;
  const talk = queue.reduce((ms, text) => ms + duration(text), quietAt - now);
  const until = now + Math.max(talk, ...races.map((race) => race.until - serverNow()));
  // The server cuts a long wait short, so each move needs a request of its own.
  const covered = asked.change === newestChange() ? Math.max(asked.until, now) : now;
  if (until < covered + WORTH_ASKING_MS) return;
  asked = { until, change: newestChange() };
  send(
    { type: "listen", ms: Math.round(until - now) },
    () => {},
    () => Date.now() < until,
  );
}

/** Hands over the next sentence once the reader is quiet, or all of them if no turn of mine can come behind. */
function handOver() {
  const { view } = state;
  const takesAll = view?.room.status !== "playing" || isAwaited(view);
  const dueIn = () => (takesAll ? handedAt + APART_MS : quietAt) - Date.now();
  if (dueIn() <= 0) announce(queue.splice(0, takesAll ? queue.length : 1));
  clearTimeout(timer);
  if (queue.length) timer = setTimeout(handOver, dueIn());
  askBotsToWait();
}

/** Called after each drawing. An alarm or my turn waits for one sentence at most. @type {typeof tell} */
export function pace(alarms, turn, news, last) {
  if (last || turn.length) {
    queue = queue.filter((text) => text !== outlook);
    outlook = last;
  }
  queue.push(...news, ...(last ? [last] : []));
  tell(alarms, turn, turn.length ? queue.splice(0) : [], "");
  handOver();
}

/** Its key has cut the reader short, most likely in the deal. */
export function begin() {
  remember({ listens: true });
  notify(t("said.listens"));
  drawNow();
  const { view } = state;
  if (view?.game?.hand.length) pace([], [], [handText(view.game)], isAwaited(view) ? turnText(view.game) : "");
}

addEventListener("keydown", () => {
  quietAt = Date.now() + KEY_ECHO_MS; // any key silences a reader
});
addEventListener("focusin", ({ target }) => {
  if (!pacer() || !(target instanceof Element)) return;
  const name = target.getAttribute("aria-label") ?? `${target.textContent}`.slice(0, 40);
  quietAt = Math.max(quietAt, Date.now()) + duration(name) + ROLE_MS;
  const entered = target.closest("[role=toolbar]");
  if (entered && entered !== toolbar) quietAt += duration(entered.getAttribute("aria-label") ?? "") + ENTERING_MS;
  toolbar = entered;
  setTimeout(askBotsToWait); // the focus may have moved in a drawing
});
