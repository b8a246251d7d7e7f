// A seat at a standing table is kept in a cookie too, since a browser may drop what scripts have stored.

import { codeOf, request } from "../net/api.js";
import { forgetSeat, recall, remember } from "../state/memory.js";

/** @param {Seated} seat @param {boolean} keep */
export const setCookie = ({ code, token }, keep) => request("/seats/kept", { code, keep }, token).catch(codeOf);

export async function restoreSeats() {
  /** @type {{tokens: Record<string, string>}} */
  const { tokens } = await request("/seats/kept");
  remember({ tokens: { ...tokens, ...recall().tokens } });
}

/** @param {Seated} seat */
export function dropSeat(seat) {
  if (recall().tokens[seat.code] !== seat.token) return;
  forgetSeat(seat);
  setCookie(seat, false);
}
