// The page's one store. Change it with `set`, and it is drawn before the next frame.

/** @type {Stored} */
export const NOTHING_STORED = {
  name: "",
  language: "",
  rules: {},
  chosen: null,
  presets: {},
  quiet: false,
  volume: 0.7,
  chatMuted: false,
  muted: [],
  unmarked: false,
  largeCards: false,
  singleKeys: true,
  jumpsToRaces: false,
  order: "color",
  arranged: {},
  notifies: false,
  password: "",
  tokens: {},
  company: {},
  covers: true,
  parties: {},
  attending: "",
  pending: {},
  spares: {},
  former: {},
  titles: {},
  hidesCode: false,
  solo: { deck: "classic", bots: 3, level: "normal", pace: "normal" },
  record: {},
  days: {},
  counted: "",
  tips: null,
  armed: "",
};

export const freshParty = () => ({
  code: "",
  /** @type {Party | null} the newest that its socket has brought */
  heard: null,
  /** @type {Party | null} with all its tables and standings, for a guest who has asked to see them */
  whole: null,
  /** @type {TableProgress[]} */
  progress: [],
  /** @type {Link | null} that moves the organiser's role */
  roleLink: null,
  /** The latest table that this page has taken its guest to. */
  calledTo: "",
  /** @type {string[]} the tokens with which it sat down at the table that it shows */
  seats: [],
  /** The standings on a big screen turn their own pages from the start of a stage, until someone turns one. */
  paging: { since: 0, turnedTo: /** @type {number | null} */ (null) },
});

/** Each dialog, closed. */
export const NO_DIALOG = { clashing: null, choices: null, sheet: null, aim: "" };

export const freshRoom = () => ({
  code: "",
  bigScreen: false,

  /** @type {{number: number, name?: string} | null} a request at the door, and whose seat it is for */
  knock: null,

  /** @type {View | null} */
  view: null,
  /** @type {Link | null} */
  invitation: null,

  /** @type {"" | "reconnecting" | "store_down"} */
  trouble: "",
  /** @type {Sheet | null} */
  sheet: null,
  /** @type {Move[] | null} the ways to play a tapped card */
  choices: null,
  /** @type {Move | null} a turn's move that the server has yet to answer */
  sent: null,

  /** What was last taken off the screen by a quicker move: cards that could jump in, or "call". */
  slipped: { at: 0, what: /** @type {string[]} */ ([]) },

  /** @type {Record<string, Mood>} by player, while a scene gives them one */
  moods: {},
  /** The player whose face has been tapped, to throw something at it. */
  aim: "",
  /** @type {{at: number, from: string, to: string, reactions: string[]} | null} what one tap would say after a hit */
  replies: null,

  /** @type {Advice | null} */
  hint: null,
  /** @type {Chosen | null} rules that the server has yet to answer */
  sentRules: null,
  /** @type {{chosen: Chosen, changed: string} | null} a choice that clashes with another */
  clashing: null,
  armed: false,
  /** "UNO!" has been called after the play, and the server has yet to answer. */
  calling: false,
  /** So many cards at the end of my hand came with its last change. */
  newCards: 0,
  /** The last card stays in sight for a moment before the scores. */
  lingering: false,
  /** @type {string[] | null} an order of the seats that the server has yet to answer */
  sentOrder: null,
  moreRules: false,
  /** The link that was last copied. */
  copied: "",
  /** The tip that is shown, by name. */
  tip: "",
  /** The answer to a question about the table, and the position that it is about. */
  answer: { position: "", sentences: /** @type {string[]} */ ([]) },
  /** @type {Sent.History | null} */
  history: null,
  /** @type {Sent.Fame | null} */
  fame: null,
  /** How often a name has been deleted since the page came here. */
  erasures: 0,
  /** With it, a TV that I invite may watch even a private room. */
  screenPass: "",
  /** @type {{version: number, at: number, event: RoomEvent}[]} this round's events */
  log: [],
  /** @type {RoomEvent[]} */
  chat: [],
  /** @type {{at: number, event: RoomEvent}[]} the newest chat lines that came while the chat was closed */
  said: [],
  /** @type {string[]} the players who have asked for relaxed play, and have had no answer here */
  wantRelaxed: [],
  draft: "",
  /** Who of this device's people writes in the chat, once that has been chosen. */
  speaker: "",
  /** @type {Player["avatar"] | null} the one chosen for a player who is being added to this device */
  newAvatar: null,
  unread: 0,
  /** @type {Record<number, string>} the commitment first seen in each round */
  commits: {},
});

export const state = {
  /** @type {PageScreen} */
  screen: { name: "opening" },
  ...freshRoom(),
  /** The code of the party whose address this is. `code` may be that of its table. */
  partyCode: "",
  /** The party that this browser follows, on any page. */
  party: /** @type {ReturnType<typeof freshParty> & PartyDoorState} */ (freshParty()),
  /** @type {{terms: PartyTerms, numbers: Record<string, number>} | null} while a party is made */
  partyDraft: null,
  stored: NOTHING_STORED,
  /** @type {Partial<import("../net/parts.js").Parts>} the late parts that have loaded */
  parts: {},
  /** @type {Address | null} how others reach this server */
  address: null,
  isAddressMistyped: false,
  /** Of the next bot that is added. */
  /** @type {Sent.Fame["season"]} of the hall of fame */
  season: "all",
  /** @type {Record<string, {width: number, font: string}>} the room for a name in each list, as last measured */
  nameSpaces: {},
  notice: "",
  /** How many requests are taking their time. */
  slowRequests: 0,
  asksPassword: false,
  /** @type {Room[]} */
  myRooms: [],
  /** @type {string[]} what my rooms were called that have just turned out to be gone */
  goneRooms: [],
  /** @type {Sent.ListedRoom[]} */
  listedRooms: [],
  clockOffset: 0,
};

let page = { drawPage() {}, react() {} };
let stale = false;

/** @param {typeof page} listener `drawPage` only shows the store, and `react` then does all else that a change calls for */
export function onChange(listener) {
  page = listener;
  set();
}

export function drawNow() {
  if (!stale) return;
  if (complainedIn && complainedIn !== situation()) complain("");
  stale = false;
  page.drawPage();
  page.react();
}

/** @param {Partial<typeof state>} [changes] */
export function set(changes) {
  Object.assign(state, changes);
  if (!stale) queueMicrotask(drawNow);
  stale = true;
}

let noticeTimer = 0;
/** Where the notice is true, if it is a complaint. */
let complainedIn = "";

function situation() {
  const { code, screen, trouble, sheet, view } = state;
  const { room, game } = view ?? {};
  const myTurn = game && game.turn === game.seat && [game.phase, game.top];
  return JSON.stringify([code, screen.name, trouble, sheet?.name, room?.status, room?.paused, myTurn]);
}

/** @param {string} notice */
export function notify(notice) {
  complainedIn = "";
  set({ notice });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => set({ notice: "" }), 4000);
}

/** A notice of what went wrong. It ends with the screen or the turn that it was about.
 * @param {string} complaint empty once something has worked */
export function complain(complaint) {
  if (!complaint && !complainedIn) return;
  notify(complaint);
  complainedIn = complaint && situation();
}
