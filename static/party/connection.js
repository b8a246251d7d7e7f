// Following a party: its sockets, and taking a guest to each table and back. The address stays the party's.

import { sleep } from "../lib/time.js";
import { codeOf, PASSING, persist, request } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { Connection } from "../net/socket.js";
import { moveTo } from "../room/back-button.js";
import { connect, disconnect } from "../room/connection.js";
import { someone } from "../room/forgotten.js";
import { go } from "../room/route.js";
import { showEnd, showParty } from "../room/screen.js";
import { announce, forgetSpoken } from "../room/screen-reader.js";
import { me, playsAlone } from "../store/queries.js";
import { dropPending, pendingToken, recall, remember, without } from "../store/storage.js";
import { freshParty, freshRoom, notify, set, state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { sound } from "../ui/sound.js";
import { describeParty, followGuests, tellNewNames } from "./changes.js";
import {
  dropGuest,
  followedPlayer,
  guestsHere,
  guestToken,
  keepParty,
  openSeats,
  organiserToken,
  pendingSpots,
  setAside,
  stopAttending,
  theParty,
  tokenOf,
} from "./guests.js";
import { spoken } from "./sentences.js";

const OTHER_TAB_MS = 1500;
const DEAD_TOKEN = ["bad_token", "removed", "left", "seat_moved", "role_moved"];

/** One for each token. @type {Map<PartyRole, {key: string, connection: Connection}>} */
const sockets = new Map();

const isOnItsPage = () => state.partyCode === state.party.code;

/** @param {PartyRole} role */
export function hangUp(role) {
  sockets.get(role)?.connection.close();
  sockets.delete(role);
  delete state.party.heard[role];
}

/** @returns {Partial<Record<PartyRole, {token?: string, screen?: string}>>} the hello of each socket that is needed */
function hellos() {
  const [guest, organiser] = [guestToken(state.party.code), organiserToken(state.party.code)];
  const attends = guest && recall().attending === state.party.code;
  if (!isOnItsPage() && (!attends || state.bigScreen)) return {};
  if (state.bigScreen) return { onlooker: { screen: "on" } };
  if (!guest && !organiser) return { onlooker: {} };
  return { ...(guest && { guest: { token: guest } }), ...(organiser && { organiser: { token: organiser } }) };
}

/** Opens and closes sockets, for the page that is shown. @param {string} code */
function follow(code) {
  if (code !== state.party.code) {
    for (const role of [...sockets.keys()]) hangUp(role);
    set({ party: { ...freshParty(), code } });
  }
  const wanted = hellos();
  for (const [role, { key }] of [...sockets]) if (key !== JSON.stringify(wanted[role])) hangUp(role);
  for (const role of /** @type {PartyRole[]} */ (Object.keys(wanted))) {
    if (sockets.has(role)) continue;
    const { token, screen } = wanted[role] ?? {};
    const connection = new Connection(code, token, {
      party: { screen, news: (news) => hear(role, news) },
      view() {},
      trouble: (trouble) => isOnItsPage() && state.code === code && trouble !== state.trouble && set({ trouble }),
      ended: (why) => lose(role, token, why),
    });
    sockets.set(role, { key: JSON.stringify(wanted[role]), connection });
  }
}

/** @param {PartyRole} role @param {string | undefined} token @param {string} why */
function lose(role, token, why) {
  const { code } = state.party;
  hangUp(role);
  if (why === "no_such_room") return loseParty(code);
  if (tokenOf(code, role) && tokenOf(code, role) !== token) return follow(code); // another tab has a newer one
  if (token && DEAD_TOKEN.includes(why) && role === "guest") return loseGuest(code, token);
  const hasMoved = DEAD_TOKEN.includes(why);
  if (hasMoved) keepParty(code, { organiser: undefined });
  if (!isOnItsPage()) return;
  if (hasMoved && guestToken(code)) return notify(refusalText("role_moved"));
  showPartyPage();
  showEnd(hasMoved ? "role_moved" : why);
}

/** It has been deleted, or has expired. @param {string} code */
function loseParty(code) {
  const wasOnItsPage = isOnItsPage();
  if (!wasOnItsPage) notify(refusalText("no_such_party"));
  for (const role of [...sockets.keys()]) hangUp(role);
  remember({ parties: without(recall().parties, code) });
  pendingSpots(code).forEach(dropPending);
  stopAttending(code);
  set({ party: freshParty() });
  if (!wasOnItsPage) return;
  forgetSpoken();
  shift(code);
  showEnd("no_such_party");
}

/** The token of a removed guest is kept, since with it they may ask to come back, or to be forgotten.
 * @param {string} code @param {string} token */
async function loseGuest(code, token) {
  const player = followedPlayer(code);
  /** @type {PartyCaller | string} */
  const answer = await describeParty(code, token).catch(codeOf);
  const removed = typeof answer === "string" || answer.removed;
  if (removed && player) setAside(code, player, token);
  else dropGuest(code, token);
  if (!guestToken(code)) {
    stopAttending(code);
    if (removed) pendingToken(code, token);
  }
  if (state.party.code !== code) return;
  follow(code);
  if (guestToken(code) || !isOnItsPage()) return; // the others on the device stay
  state.party.entry = { spot: code, note: removed ? "removed" : "lost", removed };
  if (organiserToken(code)) notify(refusalText(removed ? "removed_from_party" : "bad_token"));
  showPartyPage();
}

/** @param {Party} party */
const waitingAt = ({ knocks = [], askers = [] }) => knocks.length + askers.length;

/** @param {Party} party @returns {Party} */
const withShownNames = (party) => ({
  ...party,
  standings: party.standings.map((row) => (row.forgotten ? { ...row, name: someone() } : row)),
});

/** A name has been deleted, and may be in anything that the page has kept. @param {number} erasures so far */
function dropNames(erasures) {
  const isFirstNews = state.party.erasures === undefined;
  state.party.erasures = erasures;
  if (isFirstNews) return;
  forgetSpoken();
  if (state.party.whole) state.party.whole = { ...state.party.whole, standings: [] }; // `react` fetches it anew
  if (isOnItsPage() && state.sheet?.name === "confirm") set({ sheet: null });
  if (state.party.entry?.namesake) state.party.entry = null;
}

/** @param {PartyRole} role @param {PartyNews} news */
function hear(role, news) {
  if (news.type === "progress") {
    state.party.progress = news.tables;
    return set();
  }
  const [before, earlier] = [theParty(), state.party.heard[role]];
  state.party.heard[role] = Object.assign(news, withShownNames(news));
  if (news.erasures !== state.party.erasures) dropNames(news.erasures);
  if (earlier && waitingAt(news) > waitingAt(earlier)) sound("newcomer");
  if (role === "guest") followGuests(news);
  if (state.code === state.party.code) set({ clockOffset: news.now - Date.now() });
  if (role !== "onlooker" && !before) keepParty(news.code, { title: news.title });
  if (news.status === "over") stopAttending(news.code);
  if (theParty() === news) react(news, before);
  set();
}

/** @param {Party} party @param {Party | undefined} before */
function react(party, before) {
  const isNewStage = party.status !== before?.status || party.heat !== before.heat;
  const sentences = spoken(party);
  if (before && isOnItsPage() && `${sentences}` !== `${spoken(before)}`) announce(sentences);
  if (before && isNewStage && party.winners.length && isOnItsPage())
    loadPart("scenes").then((scenes) => scenes.finale());
  if (isNewStage) Object.assign(state.party, { whole: null, paging: { since: Date.now(), turnedTo: null } });
  if (state.party.whole) showEveryone();
  // A socket's pings speak only for its own guest, so the device's others come back with that one.
  if (!(document.hidden && party.own?.missing)) sayHere(party);
  if (isOnItsPage()) return settle();
  const isFree = state.view?.room.status !== "playing" || playsAlone(state.view);
  if (!isCalled(party)) return;
  state.party.calledTo = openSeats(party).table;
  // The party takes the place of a game against bots, or Back would lead from the table into that.
  if (isFree) go(`/r/${party.code}`, Boolean(state.view && playsAlone(state.view)));
  else notify(t("party.table_waits"));
}

/** @param {Party} party */
const isCalled = (party) => !["", state.party.calledTo].includes(openSeats(party).table);

/** The server leaves out someone who has missed a table, until it hears from them. @param {Party} party */
function sayHere(party) {
  if (recall().attending !== party.code) return;
  for (const { missing, token } of guestsHere(party))
    if (missing) request(`/parties/${party.code}`, undefined, token).catch(codeOf);
}

/** A guest's socket brings only the leaders, so the rest is fetched while it is shown. */
export async function showEveryone() {
  /** @type {Party | string} */
  const whole = await request(`/parties/${state.party.code}`).catch(codeOf);
  if (typeof whole === "string") return notify(refusalText(whole));
  if (whole.code === state.party.code) state.party.whole = withShownNames(whole);
  set();
}

/** @param {string} code of a room, or the party's own for none */
function shift(code) {
  disconnect();
  const { bigScreen, invitation } = state;
  set({ ...freshRoom(), code, bigScreen, invitation });
  showParty();
}

const showPartyPage = () => shift(state.party.code);

/** A seat may be added, when a guest on this device replaces a finalist. @param {string} code @param {string[]} [tokens] */
function visit(code, tokens = []) {
  if (state.code === code && tokens.every((one) => state.party.seats.includes(one))) return;
  const [token, ...others] = tokens;
  state.party.seats = tokens;
  shift(code);
  /** @param {string} why */
  function afterEnd(why) {
    if (why === "taken_over") return;
    showPartyPage();
    if (token || state.bigScreen) return; // the party's own socket says what became of a seat
    notify(refusalText(why));
    moveTo(`/r/${state.party.code}`, true);
  }
  connect(code, token, afterEnd, undefined, others);
}

/** A tab that nobody looks at must not take the seat from one that they do.
 * @param {string} table @param {string[]} tokens */
async function sitUnlessSeated(table, tokens) {
  await sleep(OTHER_TAB_MS);
  /** @type {Room | string} */
  const room = await request(`/rooms/${table}`, undefined, tokens[0]).catch(codeOf);
  const isSeated = typeof room === "object" && me(/** @type {View} */ ({ room, you: room.you }))?.connected;
  const party = theParty();
  if (!isSeated && isOnItsPage() && party && openSeats(party).table === table) visit(table, tokens);
}

/** Puts the page where the party has it now: at the guest's table, at one to watch, or at neither. */
function settle() {
  const party = theParty();
  if (!party || !isOnItsPage()) return;
  const [{ table, tokens }, watched] = [openSeats(party), location.hash.match(/^#watch=(\w+)/)?.[1]];
  const isPlaying = party.status === "heat" || party.status === "final";
  if (state.bigScreen) {
    if (party.status === "final") visit(party.tables[0].code);
  } else if (table) {
    if (isCalled(party)) sound("newcomer");
    state.party.calledTo = table;
    if (watched) moveTo(`/r/${party.code}`, true);
    if (document.hidden && state.code !== table) sitUnlessSeated(table, tokens);
    else visit(table, tokens);
  } else if (watched) {
    if (isPlaying) visit(watched);
    else moveTo(`/r/${party.code}`, true);
  }
}

/** @param {string} code @param {string} key */
async function claimRole(code, key) {
  const spot = `${code}#organise`;
  try {
    /** @type {Seated} */
    const { token } = await request(`/parties/${code}/claims`, { key, token: pendingToken(spot) });
    keepParty(code, { organiser: token });
  } catch (error) {
    if (PASSING.includes(codeOf(error))) throw error;
    notify(refusalText(codeOf(error)));
  }
  dropPending(spot);
  await moveTo(`/r/${code}`, true);
}

/** @param {string} code */
async function fetchInvitation(code) {
  /** @type {Link | string} */
  const link = await persist(() => request(`/rooms/${code}/invitation`), isOnItsPage).catch(codeOf);
  if (typeof link === "object" && state.partyCode === code) set({ invitation: link });
}

/** Shows a party's page. @param {string} code */
export async function openParty(code) {
  const key = location.hash.match(/^#organise=([\w-]+)/)?.[1];
  const isHere = () => state.partyCode === code;
  if (key) await persist(() => claimRole(code, key), isHere).catch(codeOf);
  if (!isHere()) return;
  if (guestToken(code) && !state.bigScreen) remember({ attending: code });
  follow(code);
  if (state.party.whole) showEveryone();
  if (state.party.heard.guest) sayHere(state.party.heard.guest);
  if (!state.invitation && (state.bigScreen || organiserToken(code))) fetchInvitation(code);
  settle();
}

/** Called for each address. On any other page than its own, it listens in the background. */
export const connectForAddress = () =>
  state.partyCode ? openParty(state.partyCode) : follow(recall().attending || state.party.code);

/** Called after each drawing: once a watched table has its result, the address is the party's again. */
export function stopWatchingWhenOver() {
  const { screen, view, partyCode } = state;
  if (screen.name === "party" && view && !view.you && view.room.result && location.hash) go(`/r/${partyCode}`, true);
}

addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (state.party.heard.guest) sayHere(state.party.heard.guest);
  if (state.party.heard.guest) tellNewNames(state.party.heard.guest);
  settle();
});
