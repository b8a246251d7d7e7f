// Noticing what has become of this device's guests: a new name, a removal, or a move to another device.

import { codeOf, persist, request } from "../net/api.js";
import { tellIfRenamed } from "../room/connection.js";
import { notify } from "../store/store.js";
import { t } from "../store/words.js";
import { dropGuest, keepParty, onThisDevice, setAside, storedParty } from "./guests.js";

/** @param {string} code @param {string} [token] @param {() => boolean} [isWanted]
 * @returns {Promise<Party & PartyCaller>} */
export const describeParty = (code, token, isWanted) =>
  persist(() => request(`/parties/${code}`, undefined, token), isWanted);

/** The browser keeps the names that it last showed, so a change is told after a reload too. @param {Party} party */
export function tellNewNames(party) {
  const { names = {} } = storedParty(party.code);
  const changed = onThisDevice(party).filter(({ player, name }) => names[player] !== name);
  if (!changed.length || document.hidden) return;
  for (const { player, name } of changed) {
    if (names[player]) notify(t("event.renamed", { name: names[player], text: name }));
    else tellIfRenamed(name);
  }
  keepParty(party.code, { names: { ...names, ...Object.fromEntries(changed.map((one) => [one.player, one.name])) } });
}

/** The socket's own guest is told by its closing, and the others only by their absence. @param {Party} party */
export function followGuests(party) {
  const { code, company } = party;
  tellNewNames(party);
  for (const [player, token] of Object.entries(storedParty(code).company ?? {})) {
    if (company.some((one) => one.player === player)) continue;
    describeParty(code, token).then(({ own, removed }) => {
      if (removed) setAside(code, player, token);
      else if (!own) dropGuest(code, token);
    }, codeOf);
  }
}
