// Becoming a guest: by joining, or by asking the organiser and waiting for the answer.

import { namesakeIn } from "../home/asking.js";
import { DURATIONS, sleep } from "../lib/time.js";
import { attempt, codeOf, PASSING, persist, request } from "../net/api.js";
import { dropPending, pendingToken, recall, remember, spotOf } from "../store/storage.js";
import { notify, set, state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { vouch } from "./actions.js";
import { describeParty } from "./changes.js";
import { openParty } from "./connection.js";
import { guestToken, keepGuest, organiserToken, pendingSpots, storedParty, theParty } from "./guests.js";

const OTHER_PAGE_MS = 800; // it stores a token first, and asks with it afterwards

let lookTimer = 0;

/** @param {string} code @param {PartyEntry | null} entry */
function show(code, entry) {
  if (state.party.code === code) state.party.entry = entry;
  set();
}

/** With a token that is a guest's already, it only puts that guest on this device.
 * @param {string} code @param {string} spot of the pending token @param {string} name @param {boolean} unless_away */
async function join(code, spot, name, unless_away) {
  const body = { name, token: pendingToken(spot), beside: guestToken(code), unless_away };
  /** @type {Sent.Seated} */
  const { player, token } = await persist(() => request(`/parties/${code}/players`, body));
  keepGuest(code, player, token);
  dropPending(spot);
  show(code, null);
  if (state.partyCode === code) await openParty(code);
}

/** They hear only of changes to the storage, and a removed guest asks with a token that is there already. */
function nudgeOtherPages() {
  try {
    localStorage.setItem("lastcard-asked", `${Date.now()}`);
  } catch {
    // With no storage, the pages share nothing.
  }
}

/** @param {string} code @param {string} spot @param {{player: string} | {name: string}} wish */
async function knock(code, spot, wish) {
  const body = { ...wish, token: pendingToken(spot) };
  /** @type {{number: number | null}} */
  const { number } = await persist(() => request(`/parties/${code}/knocks`, body));
  nudgeOtherPages();
  if (number && organiserToken(code)) await vouch({ knock: number, allow: true }); // the organiser's own device
  await lookForAnswer(code, spot, true);
}

/** Asks again and again while the request waits. @param {string} code @param {string} spot */
async function lookForAnswer(code, spot, hasAsked = false) {
  const [token, before] = [recall().pending[spot], state.party.entry];
  if (!token) return show(code, null); // another tab has had the answer
  const { own, knock, removed } = await describeParty(code, token);
  if (own) return join(code, spot, own.name, false);
  if (state.party.entry !== before) return; // a tap has overtaken this answer
  if (knock) return waitForAnswer(code, { spot, knock });
  if (hasAsked && guestToken(code)) notify(t("door.refused"));
  if (hasAsked) show(code, { spot, note: "refused", removed });
  else if (removed && spot === code) show(code, { spot, note: "removed", removed });
}

/** @param {string} code @param {PartyEntry} entry */
function waitForAnswer(code, entry) {
  const isWaiting = () => state.party.entry === entry && state.partyCode === code;
  async function look() {
    await sleep(DURATIONS.poll);
    if (!isWaiting()) return;
    try {
      await lookForAnswer(code, entry.spot, true);
    } catch (error) {
      if (PASSING.includes(codeOf(error))) return look();
      show(code, null);
      notify(refusalText(codeOf(error)));
    }
  }
  show(code, entry);
  look();
}

/** A request at the door outlasts a reload, and is the same on each of the browser's pages. */
function lookForAnswers() {
  const { code, entry } = state.party;
  if (code !== state.partyCode || state.bigScreen) return;
  for (const spot of pendingSpots(code))
    lookForAnswer(code, spot, Boolean(entry?.knock) && spot === entry?.spot).catch(codeOf);
}

/** Called for each address. */
export async function followAddress() {
  if (state.partyCode) await openParty(state.partyCode);
  lookForAnswers();
}

addEventListener("visibilitychange", () => document.hidden || lookForAnswers());
addEventListener("storage", () => {
  clearTimeout(lookTimer);
  lookTimer = setTimeout(lookForAnswers, OTHER_PAGE_MS);
});

/** Whoever cannot walk in asks. @param {string} spot @param {string} name */
export const enter = (spot, name, unlessAway = true) =>
  attempt(`enter ${spot}`, async () => {
    const { code } = state.party;
    if (spot === code && guestToken(code)) return openParty(code); // another tab has joined
    if (spot === code && !theParty()?.classroom) remember({ name });
    try {
      await join(code, spot, name, unlessAway);
    } catch (error) {
      const id = namesakeIn(error);
      if (!id && codeOf(error) !== "party_locked") throw error;
      if (!id) return knock(code, spot, { name });
      const found = (await describeParty(code)).standings.find(({ player }) => player === id);
      show(code, { spot, namesake: { id, name: found?.name ?? name, avatar: found?.avatar, typed: name } });
    }
  });

/** @param {string} name none in a classroom */
export const joinParty = (name = "") => enter(state.party.code, name);

/** Another guest on this device. One who was removed from it is the same guest again. @param {string} name */
export function addGuest(name) {
  const { code } = state.party;
  const { left = {}, names = {} } = storedParty(code);
  const isOffTheList = (/** @type {string} */ id) => !theParty()?.company.some(({ player }) => player === id);
  const earlier = Object.keys(left).find((id) => names[id] === name.trim() && isOffTheList(id));
  if (earlier) pendingToken(spotOf(code, name), left[earlier]);
  return enter(spotOf(code, name), name);
}

/** "That's me". @param {string} spot @param {string} player */
export const claim = (spot, player) => attempt(`enter ${spot}`, () => knock(state.party.code, spot, { player }));

/** The token stays, since it may be all that says who this is. @param {PartyEntry} entry */
export const stopAsking = ({ spot, knock, removed }) =>
  attempt(`stop ${spot}`, async () => {
    const { code } = state.party;
    if (knock) await request(`/parties/${code}/knocks/${knock}`, undefined, recall().pending[spot], "DELETE");
    show(code, { spot, removed });
    await lookForAnswer(code, spot); // the yes may have come first
  });
