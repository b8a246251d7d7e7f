// Being in a room: what each view from the server does to the page, and the way commands go out.

import { showBusy } from "../lib/tap-gate.js";
import { DURATIONS, sleep } from "../lib/time.js";
import { codeOf, explain, persist, request } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { keepCookie, letSeatGo, noteTitle, whyMissing } from "../net/seats.js";
import { Connection } from "../net/socket.js";
import { noteFirstTry } from "../store/days.js";
import { isFixedTable, isHere, isMyTurn, may, playerOf, reader, seated } from "../store/queries.js";
import { countSoloRound } from "../store/record.js";
import { recall, remember } from "../store/storage.js";
import { drawNow, notify, set, state } from "../store/store.js";
import { eventText, t } from "../store/words.js";
import { dropName, withShownNames } from "./forgotten.js";
import { followOrder } from "./hand-order.js";
import { isHeard } from "./muting.js";
import { clockOffsetFor, noteWhatSlipped } from "./races.js";
import { followRoom, showEnd } from "./screen.js";
import { forgetSpoken, narrate } from "./screen-reader.js";

const [LOG_EVENTS, CHAT_LINES, SHOWN_LINES] = [200, 50, 3];
const ARRIVAL_MS = 4000;
const TALK = ["chat", "react"];
const NEWS = [
  ...["moved", "handed_over", "vouched", "host", "removed", "resumed", "kept", "unkept", "new_match"],
  ...["hurried", "private", "public", "forgotten", "merged"],
];
const SEAT_IS_GONE = ["bad_token", "removed", "no_such_room", "left", "seat_moved"];
const OUTLASTS_A_DEAL = ["talk", "me", "history", "table"];

/** @type {RoomConnection | null} */
let connection = null;
let connects = 0;

/** What a device with several seats needs before it connects. */
export const loadSharing = () => Promise.all([loadPart("sharedDevice"), loadPart("cover")]);

/** The device's other seats in that room come along.
 * @param {string} code @param {string} [token] @param {(why: string) => void} [afterEnd]
 * @param {string} [screenPass] @param {string[]} [company] their tokens */
export function connect(code, token, afterEnd, screenPass, company = recall().company[code] ?? []) {
  disconnect();
  /** @type {import("../net/socket.js").Listener} */
  const listener = {
    view: (view, first) => show(withShownNames(view), first),
    trouble: (trouble) => trouble !== state.trouble && set({ trouble }),
    ended(why) {
      if (token && SEAT_IS_GONE.includes(why)) letSeatGo({ code, token }, why);
      const wasDeleted = state.view?.events.some(({ type }) => type === "deleted");
      forgetSpoken();
      showEnd(wasDeleted ? "deleted" : whyMissing(why));
      afterEnd?.(why);
    },
  };
  const [thisConnect, tokens] = [connects, token ? [...new Set([token, ...company])] : []];
  if (tokens.length < 2) connection = new Connection(code, token, listener, screenPass);
  else
    loadSharing().then(([{ SharedConnection }]) => {
      if (thisConnect === connects) connection = new SharedConnection(code, tokens, listener);
    });
}

export function disconnect() {
  connects++;
  connection?.close();
  connection = null;
}

/** On a shared device, that of the first of these players who is here, or else of the person in front.
 * @param {string[]} ids */
export const myToken = (...ids) => ids.map((id) => connection?.tokenOf?.(id)).find(Boolean) ?? connection?.token;

/** A party's news come over it too. */
export const roomSocket = () => connection?.socket;

export const liftCover = () => connection?.lift?.();

/** What lets this page read a private room. */
export const mySecret = () => connection?.token ?? connection?.screen;

/** @template T @param {string} part under the room's route @returns {Promise<T>} */
export const read = (part) => request(`/rooms/${state.code}/${part}`, undefined, mySecret());

/** @param {Command} command @param {(refusal: string | null) => void} [done] @param {() => boolean} [stillWanted] */
export function send({ as, ...command }, done = explain, stillWanted = () => true) {
  const rest = showBusy();
  /** @param {string | null} refusal */
  const answered = (refusal) => {
    rest();
    done(refusal);
  };
  connection?.send({ command, done: answered, stillWanted }, as);
}

/** Who has just come in needs a moment to connect, and until then a deal would leave them out. */
const isSomeoneArriving = () =>
  state.log.some(
    ({ at, event: { type, player = "" } }) =>
      type === "joined" && Date.now() - at < ARRIVAL_MS && state.view && isLeftOut(state.view.room, player),
  );

/** @param {Room} room @param {string} id */
const isLeftOut = (room, id) => playerOf(room, id)?.connected === false && !room.next?.players.includes(id);

/** A handler that sends a command, if the round is still the one that it was meant for. @param {Command} command */
export const sends = (command) => async () => {
  const round = state.view?.room.round;
  const rest = showBusy();
  while (command.type === "start" && isSomeoneArriving()) await sleep(100);
  rest();
  const isForADeal = ["start", "ready"].includes(command.type); // a second tap comes too late, and got its wish
  const done = (/** @type {string | null} */ refusal) => explain(isForADeal && refusal === "too_late" ? null : refusal);
  send(command, done, () => state.view?.room.round === round);
};

/** @param {string} [name] as the server gave it, with a number if another has it */
export function tellIfRenamed(name = "") {
  if (/ \(\d+\)$/.test(name)) notify(t("door.renamed", { name }));
}

/** @param {View} view @param {boolean} first on this socket */
function show(view, first) {
  const { view: before, sent } = state;
  const { room, game } = view;
  const heard = view.events.filter(({ type, player }) => !TALK.includes(type) || isHeard(view, player));
  const present = !first && !document.hidden;
  const dealt = room.round !== before?.room.round;
  set({ view, code: room.code, clockOffset: clockOffsetFor(view) });
  if (dealt) beginRound(view, !before);
  keepEvents(view, heard);
  if (game) followHand(game, "seen" in view ? view.seen : before?.game);
  if (game && before?.game && !dealt) noteWhatSlipped(game, before.game);
  if (present && heard.some((event) => event.type === "won")) linger(room);
  followRoom(dealt);
  const erased = view.events.filter(({ type }) => type === "forgotten");
  erased.forEach(dropName);
  if (first && before) forgetSpoken(); // a name may have been deleted during the gap
  if (first && view.you && recall().former[room.code]) loadPart("ended").then((part) => part.showFormerToken());
  if (first || erased.length) setTimeout(() => catchUp(room)); // the picture comes first
  if (view.you) noteTitle(room);
  if (room.keep && view.you && (first || !before?.room.keep || `${view.here}` !== `${before.here}`))
    keepCookie(room.code);
  if (game?.places && !isFixedTable(room)) countSoloRound(view, game);
  noteFirstTry(view);
  const names = seated(room).map((player) => player.name);
  const isLentByMe = room.host !== room.own_host && isHere(view, room.own_host); // host-questions.js tells of that
  for (const event of heard)
    if (NEWS.includes(event.type) && !(event.type === "host" && isLentByMe))
      notify(eventText(event, names, reader(view)));
  for (const { type, text } of heard.filter(({ player }) => isHere(view, player))) {
    if (type === "renamed") tellIfRenamed(text);
    if (type === "paused" && !may(view, "pause")) explain("too_many_pauses"); // why its button has gone
  }
  narrate(view, heard, dealt || first ? null : before);
  drawNow();
  if (present) state.parts.scenes?.play(heard, view, before?.game, sent);
}

/** Nobody is torn out of what they are typing. @param {View} view @param {boolean} justCame */
function beginRound({ room, game }, justCame) {
  set({
    commits: { ...(game && { [room.round]: game.commit }), ...state.commits },
    log: [],
    lingering: false,
    aim: "",
    replies: null,
    clashing: null,
    armed: justCame && recall().armed === game?.commit,
    sheet: OUTLASTS_A_DEAL.includes(state.sheet?.name ?? "") ? state.sheet : null,
  });
}

/** @param {View} view @param {RoomEvent[]} heard */
function keepEvents(view, heard) {
  const { events, version } = view;
  const logged = events.filter(({ type }) => !TALK.includes(type)).map((event) => ({ version, at: Date.now(), event }));
  const unread = heard.filter(({ type, player }) => type === "chat" && !isHere(view, player)).length;
  const said = heard.filter(({ type }) => type === "chat" && state.sheet?.name !== "talk");
  const asking = events.flatMap(({ type, player = "" }) => (type === "asked_relaxed" ? player : []));
  set({
    wantRelaxed: [...new Set([...state.wantRelaxed, ...asking])],
    said: [...state.said, ...said.map((event) => ({ at: Date.now(), event }))].slice(-SHOWN_LINES),
    log: [...state.log, ...logged].slice(-LOG_EVENTS),
    chat: [...state.chat, ...events.filter(({ type }) => type === "chat")].slice(-CHAT_LINES),
    unread: state.sheet?.name === "talk" ? 0 : state.unread + unread,
  });
}

/** Drops whatever was chosen for a position that has passed. @param {Game} game @param {Game | null | undefined} before */
function followHand(game, before) {
  const legal = JSON.stringify(game.legal);
  const isLegal = (/** @type {Move} */ move) => legal.includes(JSON.stringify(move));
  const changed = before && `${game.hand}` !== `${before.hand}`;
  const mayStayArmed = game.hand.length === 2 || (isMyTurn(game) && (!changed || game.phase === "more"));
  const isRecounted = before && `${game.counts}` !== `${before.counts}`; // a hint's reason may rest on them
  const hasGrown = before?.commit === game.commit && `${game.hand},`.startsWith(`${before.hand},`);
  if (!mayStayArmed || !game.hand.length) arm(false);
  followOrder(game, before);
  set({
    newCards: !changed ? state.newCards : hasGrown ? game.hand.length - before.hand.length : 0,
    choices: state.choices?.every(isLegal) ? state.choices : null,
    hint: state.hint && !changed && !isRecounted && isLegal(state.hint.move) ? state.hint : null,
    sent: changed ? null : state.sent,
  });
}

/** "UNO!" is pressed ahead of the play. @param {boolean} armed */
export function arm(armed) {
  const commit = (armed && state.view?.game?.commit) || "";
  if (commit || state.armed) remember({ armed: commit });
  set({ armed });
}

/** @param {Room} room */
function linger({ code, round, match, terms }) {
  set({ lingering: true });
  setTimeout(() => {
    if (state.code !== code || state.view?.room.round !== round) return;
    set({ lingering: false });
    followRoom();
    drawNow();
    if (match.winners.length && (terms.round > 1 || terms.target)) state.parts.scenes?.finale();
  }, DURATIONS.linger);
}

/** Fetches what a view does not hold, for as long as it takes. @param {Room} room */
function catchUp({ round, party }) {
  const asked = connection;
  if (!asked) return;
  /** @template T @param {string} part @param {(answer: T) => void} use */
  const fetchPart = (part, use) =>
    persist(
      () => read(part),
      () => connection === asked,
    ).then((answer) => connection === asked && use(answer), codeOf);
  if (!state.invitation && !party) fetchPart("invitation", (/** @type {Link} */ invitation) => set({ invitation }));
  fetchPart("journal", (/** @type {Journal} */ { version, chat, log }) => {
    const newest = chat[chat.length - 1]?.count ?? 0;
    set({ chat: [...chat, ...state.chat.filter(({ count = 0 }) => count > newest)] });
    if (state.view?.room.round !== round) return;
    set({
      log: [
        ...log.map((event) => ({ version, at: 0, event })),
        ...state.log.filter((entry) => entry.version > version),
      ],
    });
  });
}
