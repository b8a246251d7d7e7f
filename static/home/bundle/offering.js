// Making the link that moves all that this browser keeps. Nothing here is deleted, so a move may be left unfinished.

import { h } from "../../lib/dom.js";
import { linkBox, qrCode } from "../../lobby/invitation/invitation.js";
import { attempt, persist, request } from "../../net/api.js";
import { restoreSeats } from "../../net/seats.js";
import { offerSeat } from "../../room/actions.js";
import { whileHere } from "../../room/route.js";
import { isShared } from "../../store/queries.js";
import { newToken } from "../../store/storage.js";
import { set, state } from "../../store/store.js";
import { t } from "../../store/words.js";
import { button, closeSheet } from "../../ui/controls.js";
import { pack } from "./packing.js";

const LINK_MS = 10 * 60_000;

export const offer = () =>
  attempt("offer bundle", async () => {
    const [isHere, asked, key] = [whileHere(), state.sheet, newToken()];
    await persist(restoreSeats);
    const body = pack(key, state.partyCode || state.code);
    /** @type {Link} */
    const link = await persist(() => request("/bundles", body));
    if (!isHere() || state.sheet !== asked) return;
    /** @type {Sheet} */
    const sheet = { name: "bundle", link };
    set({ sheet });
    setTimeout(() => state.sheet === sheet && closeSheet(), LINK_MS);
  });

/** Someone on a borrowed device leaves with their seat alone. A shared device has asked that already.
 * @param {View} view */
function onlySeat(view) {
  const { you, room } = view;
  if (!you || room.party || isShared(view)) return null;
  return button(t("bundle.only_seat"), () => offerSeat(you), undefined, { "data-quiet": true });
}

/** @param {Link} link @returns {[string, Child[]]} its title and its content */
export const offerSheet = (link) => [
  t("menu.transfer"),
  [h("p", null, t("bundle.hint")), qrCode(link), linkBox(link), state.view && onlySeat(state.view)],
];
