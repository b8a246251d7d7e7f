// A seat at a standing table is kept in a cookie too, since a browser may drop what scripts have stored.

import { forgetSeat, recall, remember, without } from "../store/storage.js";
import { state } from "../store/store.js";
import { codeOf, request } from "./api.js";
import { loadPart } from "./parts.js";

/** Shows the link that moves all that this browser keeps. */
export const offerBundle = () => loadPart("bundle").then((part) => part.offer());

/** @param {string} code */
export function keepCookie(code) {
  const { tokens, company } = recall();
  request("/seats/kept", { code, company: company[code] }, tokens[code]).catch(codeOf);
}

export async function restoreSeats() {
  /** @type {{tokens: Record<string, string>, company?: Record<string, string[]>}} */
  const kept = await request("/seats/kept");
  const { tokens, company } = recall();
  const lost = Object.entries(kept.company ?? {}).filter(([code]) => !tokens[code]);
  remember({ tokens: { ...kept.tokens, ...tokens }, company: { ...company, ...Object.fromEntries(lost) } });
}

/** So that "Your rooms" can say which one is gone. A game alone with bots is not missed. @param {Room} room */
export function noteTitle({ code, title, players }) {
  const { titles } = recall();
  const hasCompany = titles[code] || players.filter(({ bot }) => !bot).length > 1;
  const called = title || (hasCompany ? code : "");
  if (titles[code] !== called) remember({ titles: { ...titles, [code]: called } });
}

/** Someone who had a seat there has not mistyped the code. @param {string} why */
export const whyMissing = (why) => (why === "no_such_room" && recall().former[state.code] ? "gone" : why);

/** @param {Seated} seat */
export function dropSeat(seat) {
  const { code, token } = seat;
  const isLast = recall().tokens[code] === token && !recall().company[code];
  forgetSeat(seat);
  if (isLast) request("/seats/kept", { code, keep: false }, token).catch(codeOf);
}

/** @param {Seated} seat @param {string} why its socket was closed */
export function letSeatGo(seat, why) {
  dropSeat(seat);
  if (why === "seat_moved") remember({ former: without(recall().former, seat.code) }); // the name went along
}
