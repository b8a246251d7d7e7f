// The party that this page follows, and those of its guests whose tokens this browser holds.

import { recall, remember, without } from "../store/storage.js";
import { state } from "../store/store.js";

/** The organiser's and the big screen's have every table and guest. */
export const wholeParty = () => state.party.heard.organiser ?? state.party.whole;

/** @returns {Party | undefined} */
export const theParty = () => state.party.heard.guest ?? state.party.heard.organiser ?? state.party.heard.onlooker;

/** @param {string} code @returns {StoredParty} */
export const storedParty = (code) => recall().parties[code] ?? {};

/** The token of the guest whom this browser follows. @param {string} code */
export const guestToken = (code) => storedParty(code).guest;

/** @param {string} code */
export const organiserToken = (code) => storedParty(code).organiser;

/** @param {string} code @param {PartyRole} role */
export const tokenOf = (code, role) =>
  role === "guest" ? guestToken(code) : role === "organiser" ? organiserToken(code) : undefined;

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

/** The socket then follows the device's next guest, if it has one. @param {string} code @param {string} [token] */
export function forgetGuest(code, token) {
  const { guest, company = {} } = storedParty(code);
  const others = Object.entries(company).filter(([, other]) => other !== token);
  keepParty(code, { guest: guest === token ? others.shift()?.[1] : guest, company: Object.fromEntries(others) });
}

/** The party at this address, once its news has come. */
export const shownParty = () => (state.party.code === state.partyCode ? theParty() : undefined);
