// What a tap on a party's pages does.

import { playBots, requestNew } from "../home/actions.js";
import { find } from "../lib/dom.js";
import { attempt, persist, request } from "../net/api.js";
import { go, whileHere } from "../room/route.js";
import { recall } from "../store/storage.js";
import { drawNow, set, state } from "../store/store.js";
import { hangUp, openParty } from "./connection.js";
import { dropGuest, guestsHere, keepGuest, keepParty, organiserToken, setAside, stopAttending } from "./guests.js";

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

/** @param {GuestHere} guest who had left */
export const rejoin = ({ player, token }) =>
  attempt(`rejoin ${player}`, () => {
    keepGuest(state.party.code, player, token);
    return openParty(state.party.code);
  });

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
      if (isGathering) dropGuest(code, token);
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
    const keepsPoints = state.party.heard.guest?.status !== "gathering";
    await withdraw([guest]);
    if (keepsPoints) setAside(code, guest.player, guest.token);
    await openParty(code);
  });

/** @param {{type: string, [field: string]: unknown}} order */
export const commands = (order) => () =>
  attempt(JSON.stringify(order), () => post("commands", order, organiserToken(state.party.code)));

/** The socket tells of it only a moment later, and the question must go at once.
 * @param {{knock?: number, knocks?: number[], allow: boolean, player?: string}} answer */
export const vouch = (answer) =>
  attempt(`vouch ${answer.knock}`, async () => {
    /** @type {Party} */
    const { code, version, knocks, askers, undisputed } = await post(
      "commands",
      { type: "vouch", ...answer },
      organiserToken(state.party.code),
    );
    const { heard } = state.party;
    if (heard.organiser?.code === code && heard.organiser.version < version)
      heard.organiser = { ...heard.organiser, knocks, askers, undisputed };
    set();
  });

/** @param {string} [player] whose name is being typed */
export function editName(player) {
  const row = `.ranking [data-player="${player ?? state.party.renaming}"]`;
  state.party.renaming = player;
  set();
  drawNow();
  find(`${row} ${player ? "input" : "button"}`)?.focus();
}

/** @param {string} player @param {string} name */
export const rename = (player, name) =>
  attempt(`rename ${player}`, async () => {
    await post("commands", { type: "rename", player, name }, organiserToken(state.party.code));
    editName();
  });

export const offerRole = () =>
  attempt("move role", async () => {
    state.party.roleLink = await post("transfers", {}, organiserToken(state.party.code));
    set();
  });

/** The party goes on listening, and fetches its guest from that game. */
export const playWhileWaiting = () => playBots(recall().name);

/** @param {string} table */
export const watches = (table) => () => go(`/r/${state.party.code}#watch=${table}`, Boolean(location.hash));
