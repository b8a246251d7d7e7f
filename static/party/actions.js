// What a tap on a party's pages does.

import { playBots, requestNew } from "../home/actions.js";
import { attempt, persist, request } from "../net/api.js";
import { go, whileHere } from "../room/route.js";
import { dropPending, pendingToken, recall, remember, spotOf, without } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { hangUp, openParty } from "./connection.js";
import {
  forgetGuest,
  guestsHere,
  guestToken,
  keepParty,
  organiserToken,
  stopAttending,
  storedParty,
} from "./guests.js";

/** For what acts once however often it is sent. @template T @param {string} path @param {object} body
 * @param {string} [token] @returns {Promise<T>} */
const post = (path, body, token) => persist(() => request(`/parties/${state.party.code}/${path}`, body, token));

/** @param {object} terms @param {string} [typedPassword] */
export const createParty = (terms, typedPassword) =>
  attempt("create party", async () => {
    const isHere = whileHere();
    const { code, token } = await requestNew("/parties", terms, typedPassword);
    keepParty(code, { organiser: token });
    if (isHere()) await go(`/r/${code}`, true);
  });

/** @param {string} name */
export const joinParty = (name) =>
  attempt("join party", async () => {
    const { code } = state.party;
    if (!guestToken(code)) {
      /** @type {Seated} */
      const { token } = await post("players", { name, token: pendingToken(code) });
      keepParty(code, { guest: token });
      remember({ name });
      dropPending(code);
    }
    if (state.partyCode === code) await openParty(code);
  });

/** @param {string} code @param {string} player @param {string} token */
async function seatOnThisDevice(code, player, token) {
  const { company, left = {} } = storedParty(code);
  keepParty(code, { company: { ...company, [player]: token }, left: without(left, player) });
  if (state.partyCode === code) await openParty(code);
}

/** Another guest on this device. @param {string} name */
export const addGuest = (name) =>
  attempt(`add ${name}`, async () => {
    const { code } = state.party;
    const spot = spotOf(code, name);
    /** @type {Seated & {player: string}} */
    const { player, token } = await post("players", { name, token: pendingToken(spot), beside: guestToken(code) });
    dropPending(spot);
    await seatOnThisDevice(code, player, token);
  });

/** @param {GuestHere} guest who had left */
export const rejoin = ({ player, token }) =>
  attempt(`rejoin ${player}`, () => seatOnThisDevice(state.party.code, player, token));

/** Before the start they are off the list, and later they keep their points. @param {GuestHere[]} guests */
async function withdraw(guests) {
  const { code, heard } = state.party;
  const isGathering = heard.guest?.status === "gathering";
  // First, or the socket would hear of it and say that they are still here.
  stopAttending(code);
  hangUp("guest");
  try {
    for (const { token } of guests) {
      await post("leave", {}, token);
      if (isGathering) forgetGuest(code, token);
    }
  } catch (error) {
    await openParty(code);
    throw error;
  }
}

export const leaveParty = () =>
  attempt("leave party", async () => {
    await withdraw(state.party.heard.guest ? guestsHere(state.party.heard.guest) : []);
    await go("/");
  });

/** The others on the device stay. @param {GuestHere} guest */
export const leaveAlone = (guest) =>
  attempt(`leave ${guest.player}`, async () => {
    const { code } = state.party;
    await withdraw([guest]);
    forgetGuest(code, guest.token);
    keepParty(code, { left: { ...storedParty(code).left, [guest.player]: guest.token } });
    await openParty(code);
  });

/** @param {{type: string, player?: string, heat?: number}} order */
export const commands = (order) => () =>
  attempt(JSON.stringify(order), () => post("commands", order, organiserToken(state.party.code)));

export const offerRole = () =>
  attempt("move role", async () => {
    state.party.roleLink = await post("transfers", {}, organiserToken(state.party.code));
    set();
  });

/** The party goes on listening, and fetches its guest from that game. */
export const playWhileWaiting = () => playBots(recall().name);

/** @param {string} table */
export const watches = (table) => () => go(`/r/${state.party.code}#watch=${table}`, Boolean(location.hash));
