// A room whose host has taken its people to a party. Their tokens work there too.

import { attempt, codeOf, persist, request } from "../net/api.js";
import { myToken } from "../room/connection.js";
import { go, whileHere } from "../room/route.js";
import { recall } from "../store/storage.js";
import { notify, set, state } from "../store/store.js";
import { refusalText } from "../store/words.js";
import { describeParty } from "./changes.js";
import { guestToken, keepGuest, keepParty, pendingSpots } from "./guests.js";

/** For one visit to a room: the party that it names, and whether that still goes on.
 * @type {{code: string, isHere: () => boolean, goesOn?: boolean} | null} */
let named = null;

const shownRoom = () => (state.screen.name === "join" ? state.screen.room : state.view?.room);

/** The room did not know the device of someone who still waited at its door.
 * @param {string} code @param {OwnRow} guest @param {string} token */
async function putOnThisDevice(code, { player, name }, token) {
  const body = { name, token, beside: guestToken(code) };
  const answer = body.beside && (await persist(() => request(`/parties/${code}/players`, body)).catch(codeOf));
  if (answer === "device_full") notify(refusalText(answer));
  else keepGuest(code, player, token);
}

/** Only once, so that someone who has left the party can use the room.
 * @param {string} room @param {string} code the party's @param {() => boolean} isHere
 * @returns {Promise<boolean>} whether any was a guest's */
async function bringTokens(room, code, isHere) {
  const { tokens, company, pending, parties } = recall();
  if (parties[code]) return false;
  const held = [tokens[room], ...(company[room] ?? []), ...pendingSpots(room).map((spot) => pending[spot])].filter(
    Boolean,
  );
  const answers = await Promise.all(held.map((token) => describeParty(code, token, isHere)));
  for (const [at, { own, organiser }] of answers.entries()) {
    if (organiser) keepParty(code, { organiser: held[at] });
    if (own) await putOnThisDevice(code, own, held[at]);
  }
  keepParty(code, { room });
  return answers.some(({ own }) => own);
}

/** @param {string} room @param {NonNullable<typeof named>} party */
async function comeAlong(room, party) {
  const isGuest = !state.bigScreen && (await bringTokens(room, party.code, party.isHere));
  party.goesOn = (await describeParty(party.code, undefined, party.isHere)).status !== "over";
  set();
  if (!party.goesOn || !party.isHere()) return;
  if (state.bigScreen) await go(`/r/${party.code}/tv`, true);
  else if (isGuest) await go(`/r/${party.code}`);
}

/** Called after each drawing. */
export function followRoomToParty() {
  const room = shownRoom();
  if (!room?.moved_to || (named?.code === room.moved_to && named.isHere())) return;
  named = { code: room.moved_to, isHere: whileHere() };
  comeAlong(room.code, named).catch(codeOf);
}

/** The code of the party at which this room's people are, if they are. */
export const partyOfRoom = () => named?.goesOn && named.code === shownRoom()?.moved_to && named.code;

export function stayInRoom() {
  if (named) named.goesOn = false;
  set();
}

/** @param {Room} room */
export const throwFromRoom = ({ code: room, host }) =>
  attempt("create party", async () => {
    const [isHere, body] = [whileHere(), { password: recall().password || undefined }];
    /** @type {Seated} */
    const { code } = await persist(() => request(`/rooms/${room}/parties`, body, myToken(host)));
    await bringTokens(room, code, isHere);
    if (isHere()) await go(`/r/${code}`);
  });
