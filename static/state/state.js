// All that the page knows. Change it with `set`, and it is drawn before the next frame.

export const freshRoom = () => ({
  code: "",
  bigScreen: false,
  /** @type {Room | null} what the join screen shows */
  preview: null,
  /** @type {{key: string, name: string} | null} a seat link, in a browser that has the seat of `name` */
  rivalSeat: null,
  /** @type {{number: number, name: string} | null} "That's me", until the table answers */
  knock: null,
  /** @type {View | null} */
  view: null,
  /** @type {Link | null} */
  invitation: null,
  /** Why this page is not in the room, as the code of a refusal. */
  ended: "",
  /** @type {"" | "reconnecting" | "store_down"} */
  trouble: "",
  /** @type {Sheet | null} */
  sheet: null,
  /** @type {Move[] | null} the ways to play a tapped card */
  choices: null,
  /** @type {Move | null} a turn's move that the server has yet to answer */
  sent: null,

  /** @type {Advice | null} */
  hint: null,
  /** @type {Chosen | null} rules that the server has yet to answer */
  sentRules: null,
  /** @type {{chosen: Chosen, changed: string} | null} a choice that clashes with another */
  clashing: null,
  armed: false,
  /** The last card stays in sight for a moment before the scores. */
  lingering: false,
  inLobby: false,
  moreRules: false,
  /** @type {Review | null} */
  review: null,
  /** @type {Chronicle | null} */
  history: null,
  /** @type {{version: number, at: number, event: RoomEvent}[]} this round's events */
  log: [],
  /** @type {RoomEvent[]} */
  chat: [],
  draft: "",
  unread: 0,
  /** @type {Record<number, string>} the commitment first seen in each round */
  commits: {},
});

export const state = {
  ...freshRoom(),
  notice: "",
  /** A request is taking its time. */
  waiting: false,
  asksPassword: false,
  /** @type {Room[]} */
  myRooms: [],
  clockOffset: 0,
};

let draw = () => {};
let stale = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

export function drawNow() {
  if (!stale) return;
  stale = false;
  draw();
}

/** @param {Partial<typeof state>} [changes] */
export function set(changes) {
  Object.assign(state, changes);
  if (!stale) queueMicrotask(drawNow);
  stale = true;
}

let noticeTimer = 0;

/** @param {string} notice */
export function notify(notice) {
  set({ notice });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => set({ notice: "" }), 4000);
}

const serverNow = () => Date.now() + state.clockOffset;

/** @param {View} view */
export const isHost = (view) => view.you === view.room.host;

/** @param {View} view */
export const me = (view) => view.room.players.find((player) => player.id === view.you);

/** @param {Room} room */
export const members = (room) => room.players.filter((player) => !player.left);

/** @param {Room} room @returns {Player[]} by seat */
export const seated = (room) =>
  room.players.filter((player) => player.seat !== null).sort((a, b) => Number(a.seat) - Number(b.seat));

/** @param {Game | null | undefined} game */
export const isMyTurn = (game) => game?.turn != null && game.turn === game.seat;

/** @param {Game} game */
export const exposures = (game) => game.exposed.filter(({ until }) => until > serverNow());

/** @param {Room} room @param {string | null | undefined} id */
export const playerOf = (room, id) => room.players.find((player) => player.id === id);

/** The refusal that a newcomer would get, if any. @param {Room} room */
export const whyClosed = (room) =>
  room.locked
    ? "room_locked"
    : members(room).filter(({ absent }) => !absent).length >= room.rules.seats
      ? "room_full"
      : "";

/** @param {Room} room */
const peopleInRound = (room) => seated(room).filter((player) => !player.bot && !player.left);

/** @param {View} view */
export const playsAlone = ({ room, you }) => `${peopleInRound(room).map(({ id }) => id)}` === you;

/** @param {Room} room @param {Game} game */
export const onlyBotsAreIn = (room, game) => peopleInRound(room).every(({ seat }) => game.out.includes(Number(seat)));

/** @param {number} until @param {number} ms */
export const share = (until, ms) => Math.max(0, Math.min(1, (until - serverNow()) / ms));

/** @param {number} until */
export const secondsTo = (until) => Math.max(0, Math.ceil((until - serverNow()) / 1000));
