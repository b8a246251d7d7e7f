// Who can open a room's link, and the news when the server's address changes.

import { h } from "../base/dom.js";
import { SITE } from "../base/site.js";
import { proper } from "../base/text.js";
import { codeOf, request } from "../net/api.js";
import { recall, remember } from "../state/memory.js";
import { notify, set, state } from "../state/state.js";
import { t } from "../state/words.js";
import { button, field, select } from "./controls.js";
import { invites } from "./share.js";

/** @typedef {{name: string, address: string}} Adapter
 * @typedef {{origin: string, reach: string, fleeting: boolean, tunnel: "up" | "down" | null, adapters: Adapter[]}} Address */

const REFRESH_MS = 2000;
// Isolated and unbroken, so that it can be typed as it reads in any language.
const FLAG = proper("-\u2060-\u2060share");

/** @type {Address | undefined} */
let known;

const invitedTo = () => state.party || state.code;

/** The invitation follows the address. */
export async function refresh() {
  const [code, { invitation }] = [invitedTo(), state];
  /** @type {Address} */
  const address = await request("/address");
  if (invites() && address.tunnel === "down" && known?.tunnel === "up") notify(t("reach.down"));
  const isNews = JSON.stringify(address) !== JSON.stringify(known);
  known = address;
  if (address.tunnel === "up" && invitation && recall().shared?.code !== code) noteAsSent();
  if (isNews) set();
  if (!invitation || invitation.url.startsWith(`${address.origin}/`)) return;
  /** @type {Link} */
  const fresh = await request(`/rooms/${code}/invitation`);
  if (invitedTo() === code) set({ invitation: fresh });
}

/** Only a tunnel's address changes by itself. */
async function follow() {
  if (!known || ((state.view || state.invitation) && !document.hidden)) await refresh().catch(codeOf);
  if (SITE.sharing || !known) setTimeout(follow, REFRESH_MS);
}
follow();

const noteAsSent = () => remember({ shared: { code: invitedTo(), origin: known?.origin ?? "" } });

/** It stays, through a reload too, until the new link has been looked at. */
export function addressNews() {
  const { shared } = recall();
  if (!invites() || state.bigScreen || state.ended) return null;
  if (known?.tunnel !== "up" || shared?.code !== invitedTo() || shared.origin === known.origin) return null;
  function showLink() {
    noteAsSent();
    set({ sheet: { name: "invite" } });
  }
  return h(".knock", { key: "address" }, h("b", null, t("reach.changed")), button(t("reach.show"), showLink));
}

/** @param {Address} address */
function adapterChoice({ adapters, origin }) {
  if (adapters.length < 2) return null;
  const current = adapters.find(({ address }) => address === new URL(origin).hostname) ?? adapters[0];
  /** @param {Adapter} adapter */
  function choose({ address }) {
    remember({ adapter: address });
    refresh().catch(codeOf);
  }
  return field(
    t("reach.adapter"),
    "",
    select(adapters, ({ name, address }) => `${name} · ${address}`, current, choose),
  );
}

export const isTyped = () => !SITE.lanLinks && Boolean(known) && known?.origin === recall().typedOrigin;
export const isAskedFor = () => !SITE.lanLinks && known?.reach === "computer";

/** `--share` is of no use in a container. @param {Address} address */
function adviceOn({ reach, tunnel }) {
  if (tunnel === "down") return t("reach.down");
  if (reach === "anyone" || isAskedFor()) return null;
  return SITE.lanLinks ? t("reach.how", { flag: FLAG }) : t("reach.guide");
}

export const fleetingNote = () => known?.fleeting && h("small.fleeting", null, t("reach.fleeting"));

/** @param {{keep?: boolean}} room */
export function reachNotes({ keep }) {
  if (!known) return null;
  const isUntried = isTyped() && known.reach === "anyone"; // a typo looks just like an address on the internet
  return h(
    ".reach",
    null,
    h("small", null, !isUntried && h("b", null, t(`reach.${known.reach}`)), " ", adviceOn(known)),
    keep && fleetingNote(),
    adapterChoice(known),
  );
}
