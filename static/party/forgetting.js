// Deleting the names of those on this device.

import { attempt, codeOf, persist, request } from "../net/api.js";
import { nameIsGone } from "../room/actions.js";
import { disconnect } from "../room/connection.js";
import { dropPending, recall, remember, spotOf, without } from "../store/storage.js";
import { notify, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, confirms, opens } from "../ui/controls.js";
import { openParty, unheard } from "./connection.js";
import { dropGuest, guestToken, pendingSpots, stopAttending, storedParty } from "./guests.js";
import { oneOfSeveral } from "./shared-device.js";

/** Those who have left or were removed too. @param {Party} party */
function namedHere({ code, own }) {
  const { guest, company, left, names = {} } = storedParty(code);
  const tokens = { ...left, ...company, ...(own && guest && { [own.player]: guest }) };
  return Object.entries(tokens).map(([player, token]) => ({ player, token, name: names[player] ?? "" }));
}

/** @param {string} code @param {string[]} tokens */
async function forget(code, tokens) {
  disconnect(); // or the table's socket would take it for a removal
  try {
    await unheard(async () => {
      for (const token of tokens) {
        await persist(() => request(`/parties/${code}/forget`, {}, token)).catch((error) => {
          if (codeOf(error) !== "bad_token") throw error; // it never gave a name, or that has moved on
        });
        dropGuest(code, token);
      }
    });
  } catch (error) {
    await openParty(code);
    throw error;
  }
}

/** @param {Party} party */
const forgetEveryone = (party) =>
  attempt("forget", async () => {
    const { code } = party;
    const [spots, outsider] = [pendingSpots(code), recall().pending[code]];
    await forget(code, [...namedHere(party).map(({ token }) => token), ...spots.map((spot) => recall().pending[spot])]);
    spots.forEach(dropPending);
    stopAttending(code);
    state.party.entry = null;
    await nameIsGone(code, outsider);
  });

/** @param {string} code @param {{token: string, name: string}} guest */
const forgetOne = (code, { token, name }) =>
  attempt("forget", async () => {
    await forget(code, [token]);
    remember({ pending: without(recall().pending, spotOf(code, name)), ...(recall().name === name && { name: "" }) });
    if (!guestToken(code)) stopAttending(code);
    await openParty(code);
    notify(t("me.forgotten"));
  });

/** It asks first, and on a shared device who. @param {Party} party */
export function forgetButton(party) {
  const [named, title, warning] = [namedHere(party), t("me.forget"), t("party.forget.warning")];
  if (!named.length && !pendingSpots(party.code).length) return null;
  const act = () => forgetEveryone(party);
  const more = named.map((guest) => oneOfSeveral(guest.name, () => forgetOne(party.code, guest)));
  const asks =
    named.length > 1
      ? opens({ name: "confirm", title, warning, label: t("device.everyone"), act, more })
      : confirms(title, warning, t("delete"), act);
  return button(title, asks, "close", { "data-quiet": true });
}
