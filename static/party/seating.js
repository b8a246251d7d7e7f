// Taking a guest to each table and back. The address stays the party's.

import { sleep } from "../lib/time.js";
import { codeOf, request } from "../net/api.js";
import { moveTo } from "../room/back-button.js";
import { connect, disconnect } from "../room/connection.js";
import { go } from "../room/route.js";
import { showParty } from "../room/screen.js";
import { me, playsAlone } from "../store/queries.js";
import { complain, freshRoom, notify, set, state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { sound } from "../ui/sound.js";
import { isOnItsPage, openSeats, theParty } from "./guests.js";
import { hangUp } from "./socket.js";

const OTHER_TAB_MS = 1500;

/** @param {string} code of a room, or the party's own for none */
export function shift(code) {
  disconnect();
  const { bigScreen, invitation } = state;
  set({ ...freshRoom(), code, bigScreen, invitation });
  showParty();
}

export const showPartyPage = () => shift(state.party.code);

/** A seat may be added, when a guest on this device replaces a finalist. @param {string} code @param {string[]} [tokens] */
function visit(code, tokens = []) {
  if (state.code === code && tokens.every((one) => state.party.seats.includes(one))) return;
  const [token, ...others] = tokens;
  state.party.seats = tokens;
  shift(code);
  hangUp();
  /** @param {string} why */
  function afterEnd(why) {
    if (why === "taken_over") return;
    showPartyPage();
    if (token || state.bigScreen) return; // the party says what became of a seat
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

/** @param {Party} party */
const isCalled = (party) => !["", state.party.calledTo].includes(openSeats(party).table);

/** Puts the page where the party has it now: at the guest's table, at one to watch, or at neither. */
export function settle() {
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

/** From any other page. Whoever is in a round with other people only gets a notice. @param {Party} party */
export function fetchToTable(party) {
  if (!isCalled(party)) return;
  state.party.calledTo = openSeats(party).table;
  const isAlone = Boolean(state.view && playsAlone(state.view));
  // The party takes the place of a game against bots, or Back would lead from the table into that.
  if (isAlone || state.view?.room.status !== "playing") go(`/r/${party.code}`, isAlone);
}

/** Once a watched table has its result, the address is the party's again. */
export function stopWatchingWhenOver() {
  const { screen, view, partyCode } = state;
  if (screen.name === "party" && view && !view.you && view.room.result && location.hash) go(`/r/${partyCode}`, true);
}

/** What Back does at a guest's table, in place of leaving it. */
export function backAtTable() {
  const party = theParty();
  const isSeated = party && isOnItsPage() && state.view?.you && openSeats(party).table === state.code;
  return isSeated ? [() => complain(t("party.stay"))] : [];
}
