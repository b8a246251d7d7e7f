// Being in a room: what each view from the server does to the page, and the way commands go out.

import { animate, finale } from "../art/anim.js";
import { sound } from "../art/sound.js";
import { find } from "../base/dom.js";
import { codeOf, persist, request } from "../net/api.js";
import { Connection } from "../net/socket.js";
import { recall, remember } from "../state/memory.js";
import { drawNow, isMyTurn, me, notify, playsAlone, seated, set, state } from "../state/state.js";
import { cardName, eventText, refusalText, t } from "../state/words.js";
import { tellOfTurn } from "./device.js";
import { dropSeat, setCookie } from "./seats.js";

const LINGER_MS = 1500;
const [LOG_EVENTS, CHAT_LINES] = [200, 50];
const TALK = ["chat", "react"];
const NEWS = ["moved", "handed_over", "vouched", "host", "removed", "resumed", "kept", "unkept", "new_match"];
const SEAT_IS_GONE = ["bad_token", "removed", "no_such_room", "left", "seat_moved"];
const OUTLASTS_A_DEAL = ["talk", "me", "history", "table"];

/** @type {Connection | null} */
let connection = null;

/** @param {string} code @param {string} [token] */
export function connect(code, token) {
  disconnect();
  connection = new Connection(code, token, {
    view: show,
    trouble: (trouble) => trouble !== state.trouble && set({ trouble }),
    ended(why) {
      if (token && SEAT_IS_GONE.includes(why)) dropSeat({ code, token });
      const wasDeleted = state.view?.events.some(({ type }) => type === "deleted");
      set({ ended: wasDeleted ? "deleted" : why, trouble: "", sheet: null, review: null, inLobby: false });
    },
  });
}

export function disconnect() {
  connection?.close();
  connection = null;
}

export const myToken = () => connection?.token;

/** @param {string | null} refusal */
export function explain(refusal) {
  if (refusal) notify(refusalText(refusal));
}

/** @param {Command} command @param {(refusal: string | null) => void} [done] @param {() => boolean} [stillWanted] */
export function send(command, done = explain, stillWanted = () => true) {
  connection?.send({ command, done, stillWanted });
}

/** A handler that sends a command, if the round is still the one that it was meant for. @param {Command} command */
export const sends = (command) => () => {
  const round = state.view?.room.round;
  send(command, explain, () => state.view?.room.round === round);
};

/** @param {View} view @param {boolean} first on this socket */
function show(view, first) {
  const { view: before, sent } = state;
  const { room, game } = view;
  const heard = view.events.filter(
    ({ type, player }) => !TALK.includes(type) || !recall().chatMuted || player === view.you,
  );
  const present = !first && !document.hidden;
  const dealt = room.round !== before?.room.round;
  set({ view, code: room.code, clockOffset: view.now - Date.now() });
  if (dealt) beginRound(view, !before);
  keepEvents(view, heard);
  if (game) followHand(game, before?.game);
  if (present && heard.some((event) => event.type === "won")) linger(room);
  if (first) catchUp(room);
  if (room.keep && connection?.token && (first || !before?.room.keep))
    setCookie({ ...room, token: connection.token }, true);
  if (game?.places) countSoloRound(view, game);
  drawNow();

  const myTurnBegan = game && isMyTurn(game) && (dealt || !isMyTurn(before?.game));
  const names = seated(room).map((player) => player.name);
  for (const event of heard) if (NEWS.includes(event.type)) notify(eventText(event, names));
  if (myTurnBegan && !me(view)?.stand_in) {
    sound("turn");
    tellOfTurn(turnText(game));
  }
  if (present) animate(heard, view, sent);
  announce([...heard.map((event) => eventText(event, names)), ...(myTurnBegan ? [turnText(game)] : [])]);
}

/** Nobody is torn out of a replay, or of what they are typing. @param {View} view @param {boolean} justCame */
function beginRound({ room, game }, justCame) {
  set({
    commits: { ...(game && { [room.round]: game.commit }), ...state.commits },
    log: [],
    lingering: false,
    inLobby: false,
    clashing: null,
    armed: justCame && recall().armed === game?.commit,
    sheet: OUTLASTS_A_DEAL.includes(state.sheet?.name ?? "") ? state.sheet : null,
  });
}

/** @param {View} view @param {RoomEvent[]} heard */
function keepEvents({ events, version, you }, heard) {
  const logged = events.filter(({ type }) => !TALK.includes(type)).map((event) => ({ version, at: Date.now(), event }));
  const unread = heard.filter(({ type, player }) => type === "chat" && player !== you).length;
  set({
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
  if (!mayStayArmed || !game.hand.length) arm(false);
  set({
    choices: state.choices?.every(isLegal) ? state.choices : null,
    hint: state.hint && !changed && isLegal(state.hint.move) ? state.hint : null,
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
function linger({ match, terms }) {
  set({ lingering: true });
  setTimeout(() => {
    set({ lingering: false });
    drawNow();
    if (match.winners.length && (terms.round > 1 || terms.target)) finale();
  }, LINGER_MS);
}

/** Fetches what a view does not hold, for as long as it takes. @param {Room} room */
function catchUp({ code, round }) {
  const asked = connection;
  /** @template T @param {string} part @param {(answer: T) => void} use */
  const fetchPart = (part, use) =>
    persist(
      () => request(`/rooms/${code}/${part}`),
      () => connection === asked,
    ).then((answer) => connection === asked && use(answer), codeOf);
  if (!state.invitation) fetchPart("invitation", (/** @type {Link} */ invitation) => set({ invitation }));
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

/** Against bots of one level, once for each round. @param {View} view @param {Game} game */
function countSoloRound(view, game) {
  const players = seated(view.room);
  const [level, ...others] = new Set(players.filter(({ id }) => id !== view.you).map((player) => player.level));
  if (!playsAlone(view) || !level || others.length || recall().counted === game.commit) return;
  const won = Boolean(view.room.result?.winners.includes(view.you ?? ""));
  const old = recall().record[level] ?? { played: 0, won: 0, streak: 0, best: 0 };
  const streak = won ? old.streak + 1 : 0;
  const now = { played: old.played + 1, won: old.won + Number(won), streak, best: Math.max(old.best, streak) };
  remember({ record: { ...recall().record, [level]: now }, counted: game.commit });
}

let isHolding = false;

/** Called after each drawing: for someone who plays alone, an open sheet or a hidden tab holds the bots. */
export function holdBots() {
  const { view, sheet, review } = state;
  if (isHolding || state.ended || view?.room.status !== "playing" || !playsAlone(view) || view.room.hurried) return;
  const held = Boolean(sheet || review || document.hidden) && !me(view)?.stand_in;
  if (held === view.room.held) return;
  isHolding = true;
  setTimeout(() => {
    isHolding = false;
    holdBots();
  }, 300);
  send(
    { type: "hold", held },
    () => {},
    () => state.view?.room.held !== held,
  );
}

/** @param {Game} game */
const turnText = ({ top, color }) =>
  top && color ? t("turn.spoken", { card: cardName(top), color: t(`color.${color}`) }) : t("turn.yours");

/** @param {string[]} sentences */
function announce(sentences) {
  const announcer = find("#announcer");
  if (!announcer || !sentences.length) return;
  announcer.appendChild(document.createElement("p")).textContent = sentences.join(" ");
  if (announcer.childElementCount > 5) announcer.firstElementChild?.remove();
}
