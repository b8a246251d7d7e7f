// From an address to a screen, and to the seat that this browser has there.

import { address, currentPath, preloaded } from "../lib/site.js";
import { DURATIONS } from "../lib/time.js";
import { codeOf, PASSING, persist, request } from "../net/api.js";
import { followListedRooms } from "../net/listed-rooms.js";
import { loadPart } from "../net/parts.js";
import { dropSeat, restoreSeats, whyMissing } from "../net/seats.js";
import { playerOf } from "../store/queries.js";
import { keepSeat, pendingToken, recall } from "../store/storage.js";
import { freshRoom, notify, set, state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { moveTo } from "./back-button.js";
import { connect, disconnect, tellIfRenamed } from "./connection.js";
import { showEnd, showParty, showScreen } from "./screen.js";

// Russian and Greek letters that look like a code's, and its digits in Arabic, Persian and Hindi.
const OF_OTHER_KEYBOARDS = "АСНКМХУЗΑΗΚΜΧΥ\u0663\u0664\u0666\u0667\u0669\u06f3\u06f4\u06f6\u06f7\u06f9३४६७९";
const MEANT = "ACHKMXY3AHKMXY346793467934679";

let visit = 0;

/** Takes a pasted link as well. @param {string} typed */
export const tidyCode = (typed) =>
  (typed.match(/.*\/r\/([^/?#]+)/i)?.[1] ?? typed)
    .replaceAll("%20", "")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, (sign) => MEANT[OF_OTHER_KEYBOARDS.indexOf(sign)] ?? "") || "-";

/** @param {string} path */
export async function go(path, replace = false) {
  await moveTo(path, replace);
  await route();
}

/** For a slow answer: whether the page is still at the address at which it was asked for. */
export function whileHere() {
  const thisVisit = visit;
  return () => thisVisit === visit;
}

/** @param {string} path of no room @returns {PageScreen} */
function screenAt(path) {
  const day = location.hash.match(/^#day=(.*)/);
  const position = location.hash.match(/^#try=([\w-]*)/);
  if (state.bigScreen) return { name: "tv-home" };
  if (path !== "/") return { name: "ended", why: "not_found" };
  if (location.hash.startsWith("#bundle=")) {
    loadPart("bundle").then((part) => part.openLink());
    return { name: "opening" };
  }
  if (position) return { name: "take-over", position: position[1] };
  if (day) return { name: "day", day: day[1] };
  return { name: location.hash === "#party" ? "party-setup" : "home" };
}

/** Called for each address, since a guest is fetched to their table from any page. */
async function followParty() {
  if (state.partyCode || recall().attending || state.parts.party) (await loadPart("party")).followAddress();
}

/** Only the server knows a party's code from a room's. @param {string} why the room did not open */
function noticeParty(why) {
  if (why !== "party") return;
  set({ partyCode: state.code, screen: { name: "opening" } });
  showParty();
  followParty();
}

export async function route() {
  visit++;
  disconnect();
  const [path, isHere] = [currentPath(), whileHere()];
  const code = path.startsWith("/r/") ? tidyCode(path) : "";
  const bigScreen = /\/tv\/?$/.test(path);
  // Someone who has just joined sees the door until the room is there, and no other screen in between.
  const hasJoined = state.screen.name === "join" && code === state.code && recall().tokens[code];
  set({ ...freshRoom(), code, bigScreen, partyCode: recall().parties[code] ? code : "" });
  if (!hasJoined) showScreen(code ? { name: "opening" } : screenAt(path));
  followParty();
  followListedRooms(isHere);
  if (state.partyCode) return showParty();
  if (!code) return bigScreen || listMyRooms();
  if (bigScreen) return connect(code, undefined, noticeParty, location.hash.match(/^#screen=(\w+)/)?.[1]);
  if (location.hash === "#watch" && !recall().tokens[code]) return connect(code, undefined, noticeParty);
  /** @param {number} tries */
  const keepsTrying = (tries) => {
    if (isHere() && tries) set({ trouble: "reconnecting" });
    return isHere();
  };
  try {
    await persist(() => enter(code, isHere), keepsTrying);
  } catch (error) {
    if (!isHere()) return;
    showEnd(whyMissing(codeOf(error)));
    noticeParty(codeOf(error));
  }
}

/** @param {string} code @param {string} [token] @returns {Promise<Room>} */
export const describe = (code, token) => request(`/rooms/${code}`, undefined, token);

/** @param {string} code @param {() => boolean} isHere */
async function enter(code, isHere) {
  if (location.hash.startsWith("#move=")) {
    const key = location.hash.slice(6);
    await restoreSeats();
    const room = recall().tokens[code] ? await describe(code, recall().tokens[code]) : null;
    const name = room && playerOf(room, room.you)?.name;
    if (!isHere()) return;
    set({ trouble: "" });
    if (name) return showScreen({ name: "two-seats", key, holder: name });
    await claimSeat(code, key);
  }
  if (!recall().tokens[code]) await lookIn(code, isHere);
  if (isHere() && recall().tokens[code]) connect(code, recall().tokens[code]);
}

/** Shows the room from outside, and keeps that fresh, unless this browser turns out to have a seat.
 * @param {string} code @param {() => boolean} isHere */
async function lookIn(code, isHere) {
  const token = recall().pending[code];
  const isAtDoor = state.screen.name === "join";
  const isFirstLook = visit === 1 && !token && !isAtDoor;
  /** @type {Room & {why?: string}} */
  const room =
    (isFirstLook && (await preloaded(address(`/api/rooms/${code}?glance`)))) || (await describe(code, token));
  if (room.why) return isHere() && noticeParty(room.why);
  if (room.you) {
    keepSeat({ code, token });
    tellIfRenamed(playerOf(room, room.you)?.name);
  } else if (room.keep && !isAtDoor) await restoreSeats();
  if (room.knock) await loadPart("asking");
  if (!isHere() || recall().tokens[code]) return;
  const name = playerOf(room, room.knocks.find(({ number }) => number === room.knock)?.player)?.name;
  const answer = state.knock && !room.knock && { wasRefused: true };
  set({ trouble: "", knock: room.knock ? { number: room.knock, name } : null });
  showScreen({ ...(state.screen.name === "join" && state.screen), ...answer, name: "join", room });
  setTimeout(async function again() {
    try {
      if (isHere()) await (document.hidden ? setTimeout(again, DURATIONS.poll) : enter(code, isHere));
    } catch (error) {
      if (PASSING.includes(codeOf(error))) setTimeout(again, DURATIONS.poll);
      else if (isHere()) showEnd(codeOf(error));
    }
  }, DURATIONS.poll);
}

/** @param {string} code @param {string} key @returns {Promise<Seated | undefined>} */
export async function claimSeat(code, key, keep = keepSeat) {
  const name = recall().name || t("home.guest"); // for the seat of someone who has left
  let seat;
  try {
    seat = await request(`/rooms/${code}/claims`, { key, token: pendingToken(code), name });
    keep(seat);
  } catch (error) {
    if (PASSING.includes(codeOf(error))) throw error;
    await loadPart("refusals");
    notify(refusalText(codeOf(error)));
  }
  await moveTo(`/r/${code}`, true);
  return seat;
}

async function listMyRooms() {
  await restoreSeats().catch(codeOf);
  /** @type {string[]} */
  const goneRooms = [];
  const rooms = Object.entries(recall().tokens).map(async ([code, first]) => {
    for (const token of [first, ...(recall().company[code] ?? [])]) {
      const room = await describe(code, token).catch(codeOf);
      if (typeof room === "object" && room.you) return [room];
      if (room === "no_such_room" && token === first) goneRooms.push(recall().titles[code] ?? code);
      if (typeof room === "object" || room === "no_such_room") dropSeat({ code, token });
    }
    return [];
  });
  const found = (await Promise.all(rooms)).flat().reverse();
  set({ myRooms: found.sort((a, b) => Number(b.keep) - Number(a.keep)), goneRooms: goneRooms.filter(Boolean) });
}
