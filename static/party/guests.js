// The party that this page follows, and those of its guests whose tokens this browser holds.

import { recall, remember, without } from "../store/storage.js";
import { state } from "../store/store.js";

const NEWEST = 3;

export const theParty = () => state.party.heard;

/** The party, if this browser is its organiser's. */
export const organised = () => (state.party.heard?.organiser ? state.party.heard : null);

/** With every table and guest. */
export const wholeParty = () => organised() ?? state.party.whole;

export const isOnItsPage = () => state.partyCode === state.party.code;

/** @param {string} code @returns {StoredParty} */
export const storedParty = (code) => recall().parties[code] ?? {};

/** The token of the guest whom this browser follows. @param {string} code */
export const guestToken = (code) => storedParty(code).guest;

/** @param {string} code */
export const organiserToken = (code) => storedParty(code).organiser;

/** @param {string} code @param {Partial<StoredParty>} changes */
export function keepParty(code, changes) {
  const kept = { ...storedParty(code), ...changes, at: Date.now() };
  const others = without(recall().parties, code);
  remember({ parties: kept.guest || kept.organiser ? { ...others, [code]: kept } : others });
}

/** While a guest attends, every page of this browser listens for their next table. @param {string} code */
export function stopAttending(code) {
  if (recall().attending === code) remember({ attending: "" });
}

/** Those whose tokens this browser holds. The first is the one whom its socket follows.
 * @param {Party} party @returns {GuestHere[]} */
export function onThisDevice({ code, own, company }) {
  const { guest, company: others = {}, left = {} } = storedParty(code);
  if (!own || !guest) return [];
  return [
    { ...own, token: guest, hasLeft: false },
    ...company.flatMap((one) => {
      const token = others[one.player] ?? left[one.player];
      return token ? { ...one, token, hasLeft: one.player in left } : [];
    }),
  ];
}

/** @param {Party} party */
export const guestsHere = (party) => onThisDevice(party).filter(({ hasLeft }) => !hasLeft);

/** Where this device is wanted now, and for which seats. In the final that may be only some of its guests.
 * @param {Party} party */
export function openSeats(party) {
  const called = guestsHere(party).filter(({ table, done }) => table && !done);
  const table = called[0]?.table ?? "";
  return { table, tokens: called.filter((one) => one.table === table).map(({ token }) => token) };
}

/** The first of a device is the one whom its socket follows.
 * @param {string} code @param {string} player @param {string} token */
export function keepGuest(code, player, token) {
  const { guest = token, company, left = {} } = storedParty(code);
  keepParty(code, {
    guest,
    left: without(left, player),
    ...(guest !== token && { company: { ...company, [player]: token } }),
  });
}

/** Whose token the `guest` is. @param {string} code */
export function followedPlayer(code) {
  const { company = {}, left = {}, names = {} } = storedParty(code);
  return Object.keys(names).find((player) => !(player in company || player in left));
}

/** Their name goes too. The socket then follows the device's next guest, if it has one.
 * @param {string} code @param {string} token */
export function dropGuest(code, token) {
  const { guest, company = {}, left = {}, names = {} } = storedParty(code);
  const [others, away] = [company, left].map((tokens) => Object.entries(tokens).filter(([, one]) => one !== token));
  const listed = Object.entries({ ...company, ...left }).find(([, one]) => one === token)?.[0];
  keepParty(code, {
    guest: guest === token ? others.shift()?.[1] : guest,
    company: Object.fromEntries(others),
    left: Object.fromEntries(away),
    names: without(names, (guest === token ? followedPlayer(code) : listed) ?? ""),
  });
}

/** One of several on this device has left or was removed. With their token they may come back, or be forgotten.
 * @param {string} code @param {string} player @param {string} token */
export function setAside(code, player, token) {
  const { names } = storedParty(code);
  dropGuest(code, token);
  keepParty(code, { left: { ...storedParty(code).left, [player]: token }, names });
}

/** Where the tokens are kept with which people on this device have asked to come in. @param {string} code */
export const pendingSpots = (code) => Object.keys(recall().pending).filter((spot) => spot.split(" ")[0] === code);

/** @param {PartyRow[]} rows */
export const newestFirst = (rows) => [...rows].sort((a, b) => Number(b.player.slice(1)) - Number(a.player.slice(1)));

/** For the organiser: the ids of the last to come, until they have a table. @param {Party} party */
function newestGuests({ organiser, status, standings, tables }) {
  if (!organiser || status === "over" || status === "final") return [];
  const isNew = (/** @type {PartyRow} */ { player, points, leftover }) =>
    !(points || leftover || tables.some(({ players }) => players.includes(player)));
  return newestFirst(standings)
    .slice(0, NEWEST)
    .filter(isNew)
    .map(({ player }) => player);
}

/** They stay as they are while a name is typed, or its field would move away. @param {Party} party */
export const guestsOnTop = (party) => state.party.renaming?.onTop ?? newestGuests(party);

/** The party at this address, once its news has come. */
export const shownParty = () => (isOnItsPage() ? theParty() : null);
