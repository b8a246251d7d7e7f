// What a tap on a party's pages does.

import { playBots, requestNew } from "../home/actions.js";
import { find } from "../lib/dom.js";
import { attempt, persist, request } from "../net/api.js";
import { go, whileHere } from "../room/route.js";
import { recall } from "../store/storage.js";
import { drawNow, set, state } from "../store/store.js";
import { openParty, unheard } from "./connection.js";
import {
  dropGuest,
  guestsHere,
  guestsOnTop,
  keepGuest,
  keepParty,
  organised,
  organiserToken,
  setAside,
  stopAttending,
  theParty,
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

/** @param {GuestHere} guest who had left */
export const rejoin = ({ player, token }) =>
  attempt(`rejoin ${player}`, () => {
    keepGuest(state.party.code, player, token);
    return openParty(state.party.code);
  });

/** Before the start they are off the list, and later they keep their points. The browser's other pages must know
 * first, or they would say that the guest is still here.
 * @param {GuestHere[]} guests @param {() => void} noteAsGone @param {() => void} undo */
function withdraw(guests, noteAsGone, undo) {
  const [{ code }, isGathering] = [state.party, theParty()?.status === "gathering"];
  return unheard(async () => {
    noteAsGone();
    try {
      for (const { token } of guests) {
        await post("leave", {}, token);
        if (isGathering) dropGuest(code, token);
      }
    } catch (error) {
      undo();
      throw error;
    }
  });
}

/** @param {Party} party */
export const leaveParty = (party) =>
  attempt("leave party", async () => {
    const { code } = party;
    function noteAsGone() {
      keepParty(code, { hasLeft: true });
      stopAttending(code);
    }
    await withdraw(guestsHere(party), noteAsGone, () => openParty(code));
    await go("/");
  });

/** The others on the device stay. @param {GuestHere} guest */
export const leaveAlone = (guest) =>
  attempt(`leave ${guest.player}`, () => {
    const [{ code }, { player, token }] = [state.party, guest];
    return withdraw(
      [guest],
      () => setAside(code, player, token),
      () => keepGuest(code, player, token),
    );
  });

/** @param {{type: string, [field: string]: unknown}} order */
export const commands = (order) => () =>
  attempt(JSON.stringify(order), () => post("commands", order, organiserToken(state.party.code)));

/** @param {string} player @param {boolean} relaxed */
export const relaxes = (player, relaxed) => commands({ type: "set_player", player, relaxed });

/** @param {GuestHere} guest */
export const asksRelaxed = ({ player, token }) =>
  organised() ? relaxes(player, true) : () => attempt("relax", () => post("relaxed", {}, token));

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
    const heard = organised();
    if (heard?.code === code && heard.version < version) state.party.heard = { ...heard, knocks, askers, undisputed };
    set();
  });

/** @param {string} [player] whose name is being typed */
export function editName(player) {
  const row = `.ranking [data-player="${player ?? state.party.renaming?.player}"]`;
  const party = theParty();
  state.party.renaming = player && party ? { player, onTop: guestsOnTop(party) } : null;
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
export const playWhileWaiting = () => playBots(recall().name || (theParty()?.own?.name ?? ""));

/** @param {string} table */
export const watches = (table) => () => go(`/r/${state.party.code}#watch=${table}`, Boolean(location.hash));
