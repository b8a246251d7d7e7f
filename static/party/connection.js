// Following a party from any page: with which tokens it is heard, and what its news do.

import { codeOf, PASSING, persist, request } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { moveTo } from "../room/back-button.js";
import { someone } from "../room/forgotten.js";
import { showEnd } from "../room/screen.js";
import { announce, forgetSpoken } from "../room/screen-reader.js";
import { dropPending, pendingToken, recall, remember, without } from "../store/storage.js";
import { freshParty, notify, set, state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { sound } from "../ui/sound.js";
import { describeParty, followGuests, tellNewNames } from "./changes.js";
import {
  dropGuest,
  followedPlayer,
  guestsHere,
  guestToken,
  isOnItsPage,
  keepParty,
  organiserToken,
  pendingSpots,
  setAside,
  stopAttending,
  storedParty,
  theParty,
} from "./guests.js";
import { fetchToTable, settle, shift, showPartyPage } from "./seating.js";
import { endWarning, spoken, stageText } from "./sentences.js";
import { hangUp, listen } from "./socket.js";

const DEAD_TOKEN = ["bad_token", "removed", "left", "seat_moved", "role_moved"];

/** @type {import("./socket.js").Wish | null} */
let wished = null;
/** While this is above 0, the page changes its own guests, and would only hear of that. */
let deafness = 0;

/** @returns {import("./socket.js").Wish | null} */
function wish() {
  const { code: party, heard } = state.party;
  const { guest, organiser, hasLeft } = storedParty(party);
  const token = hasLeft ? undefined : guest;
  if (state.bigScreen) return isOnItsPage() ? { party, screen: "on" } : null;
  // Whoever saw it end goes on listening, since it may be played again.
  const attends = token && (recall().attending === party || heard?.status === "over");
  return party && (isOnItsPage() || attends) ? { party, token, organiser } : null;
}

/** @type {import("./socket.js").Listener} */
const listener = {
  news: hear,
  trouble: (trouble) => state.code === state.party.code && trouble !== state.trouble && set({ trouble }),
  ended: lose,
};

/** They were heard with a token that may be gone. The rest stays in sight until the next news. */
function dropOwnRows() {
  if (state.party.heard) state.party.heard = { ...state.party.heard, own: null, company: [] };
  set();
}

/** Called after each drawing, so that it follows the address, the room's socket and the browser's other pages. */
export function keepListening() {
  const code = state.partyCode || recall().attending || state.party.code;
  if (code !== state.party.code) set({ party: { ...freshParty(), code } });
  if (deafness) return;
  const before = wished;
  wished = wish();
  const { heard } = state.party;
  if (heard?.own && before?.token !== wished?.token) {
    dropOwnRows();
    const dropped = !guestToken(code) && before?.token; // by another page
    if (dropped) return void unheard(() => checkGuest(code, dropped, ""));
  }
  if (!wished) state.party.heard = null;
  listen(state.party.hasEnded ? null : wished, listener);
}

/** @template T @param {() => Promise<T>} work that the page is not to hear of, since it does it itself */
export async function unheard(work) {
  deafness++;
  hangUp();
  try {
    return await work();
  } finally {
    deafness--;
    wished = null;
    dropOwnRows();
  }
}

/** @param {string} why */
function lose(why) {
  const { code } = state.party;
  if (why === "no_such_room") return loseParty(code);
  if (DEAD_TOKEN.includes(why)) return doubtTokens(why);
  state.party.hasEnded = true;
  if (!isOnItsPage()) return;
  showPartyPage();
  showEnd(why);
}

/** It has been deleted, or has expired. @param {string} code */
function loseParty(code) {
  remember({ parties: without(recall().parties, code) });
  pendingSpots(code).forEach(dropPending);
  stopAttending(code);
  set({ party: { ...freshParty(), code, hasEnded: true, news: isOnItsPage() ? "" : refusalText("no_such_party") } });
  if (!isOnItsPage()) return;
  forgetSpoken();
  shift(code);
  showEnd("no_such_party");
}

/** The server has the last word, since a frame may be older than a token. @param {string} why */
function doubtTokens(why) {
  const [{ code }, token, organiser] = [state.party, wished?.token, wished?.organiser];
  unheard(async () => {
    if (token) await checkGuest(code, token, why);
    if (organiser) await checkRole(code, organiser);
  });
}

/** @param {string} code @param {string} token */
const askAbout = (code, token) =>
  persist(
    () => describeParty(code, token),
    () => state.party.code === code,
  ).catch(codeOf);

/** @param {string} code @param {string} token */
async function checkRole(code, token) {
  const answer = await askAbout(code, token);
  if (typeof answer === "string" || answer.organiser) return;
  if (organiserToken(code) === token) keepParty(code, { organiser: undefined });
  if (!isOnItsPage() || organiserToken(code)) return;
  if (guestToken(code)) return notify(refusalText("role_moved"));
  state.party.hasEnded = true;
  showPartyPage();
  showEnd("role_moved");
}

/** The token of a removed guest is kept, since with it they may ask to come back, or to be forgotten.
 * @param {string} code @param {string} token @param {string} why */
async function checkGuest(code, token, why) {
  const player = guestToken(code) === token && followedPlayer(code);
  const answer = await askAbout(code, token);
  if (typeof answer === "string" || answer.own) return;
  const { removed } = answer;
  if (removed && player) setAside(code, player, token);
  else dropGuest(code, token);
  if (guestToken(code)) return; // the others on the device stay
  stopAttending(code);
  if (removed) pendingToken(code, token);
  if (state.party.code !== code) return;
  const isLost = why === "bad_token" || why === "seat_moved";
  const note = removed ? "removed" : isLost ? "lost" : undefined;
  const text = note && refusalText(removed ? "removed_from_party" : "bad_token");
  state.party.entry = { spot: code, note, removed };
  if (!isOnItsPage()) return set({ party: { ...state.party, news: text } });
  if (text && organiserToken(code)) notify(text);
  showPartyPage();
}

/** @param {Party} party */
const waitingAt = ({ knocks = [], askers = [], organiser, standings }) =>
  knocks.length + askers.length + (organiser ? standings.filter((row) => row.asks_relaxed).length : 0);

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

/** @param {PartyNews} news */
function hear(news) {
  if (news.type === "progress") {
    state.party.progress = news.tables;
    return set();
  }
  const [party, before] = [withShownNames(news), theParty()];
  const { code } = party;
  if (code !== state.party.code) return;
  state.party.heard = party;
  if (party.erasures !== state.party.erasures) dropNames(party.erasures);
  if (before && waitingAt(party) > waitingAt(before)) sound("newcomer");
  if (party.own) followGuests(party);
  if (state.code === code) set({ clockOffset: party.now - Date.now() });
  if ((party.own || party.organiser) && !before?.own && !before?.organiser) keepParty(code, { title: party.title });
  if (party.status === "over") stopAttending(code);
  else if (party.own && before?.status === "over" && !recall().attending) remember({ attending: code });
  react(party, before);
  if ((wished?.token && !party.own) || (wished?.organiser && !party.organiser)) doubtTokens("");
  set();
}

/** @param {Party} party */
const stageOf = ({ code, status, heat }) => `${code} ${status} ${heat}`;

/** @param {Party} party @param {Party | null} before */
function react(party, before) {
  const isNewStage = !before || stageOf(party) !== stageOf(before);
  const sentences = spoken(party);
  if (isNewStage)
    Object.assign(state.party, {
      whole: party.own ? null : state.party.whole,
      paging: { since: Date.now(), turnedTo: null },
    });
  const { renaming } = state.party;
  if (renaming && !party.standings.some((row) => row.player === renaming.player && !row.forgotten))
    state.party.renaming = null;
  if (state.party.whole) showEveryone();
  // A socket's pings speak only for its own guest, so the device's others come back with that one.
  if (!(document.hidden && party.own?.missing)) sayHere(party);
  if (!isOnItsPage()) {
    if (isNewStage) state.party.news = party.status === "over" ? farewell(party) : "";
    if (before?.status === "over" && isNewStage) state.party.news = t("party.again.news");
    return fetchToTable(party);
  }
  if (before && `${sentences}` !== `${spoken(before)}`) announce(sentences);
  if (isNewStage && [party.status, before?.status].includes("over")) scrollTo(0, 0);
  if (before && isNewStage && party.winners.length) loadPart("scenes").then((scenes) => scenes.finale());
  if (state.sheet?.name === "confirm" && state.sheet.title === t("party.end"))
    set({ sheet: party.status === "over" ? null : { ...state.sheet, warning: endWarning(party) } });
  settle();
}

/** @param {Party} party */
const farewell = (party) => `${t("refused.party_over")} ${party.winners.length ? stageText(party) : ""}`;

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
  const [party, shown] = [theParty(), state.party.whole];
  const isOvertaken = !party || stageOf(whole) !== stageOf(party) || whole.version < (shown?.version ?? 0);
  if (!isOvertaken) state.party.whole = withShownNames(whole);
  set();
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

/** Shows a party's page. A guest who had left is back. @param {string} code */
export async function openParty(code) {
  const key = location.hash.match(/^#organise=([\w-]+)/)?.[1];
  const isHere = () => state.partyCode === code;
  if (key) await unheard(() => persist(() => claimRole(code, key), isHere).catch(codeOf));
  if (!isHere()) return;
  if (guestToken(code) && !state.bigScreen) {
    keepParty(code, { hasLeft: undefined });
    remember({ attending: code });
  }
  Object.assign(state.party, { hasEnded: false, news: "" });
  keepListening();
  const party = theParty();
  if (state.party.whole) showEveryone();
  if (party) sayHere(party);
  if (!state.invitation && (state.bigScreen || organiserToken(code))) fetchInvitation(code);
  settle();
}

addEventListener("visibilitychange", () => {
  const party = theParty();
  if (document.hidden || !party) return;
  sayHere(party);
  tellNewNames(party);
  settle();
});
