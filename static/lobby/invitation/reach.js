// Who can open a room's link, and the news when the server's address changes.

import { h } from "../../lib/dom.js";
import { ROOT, SITE } from "../../lib/site.js";
import { proper } from "../../lib/text.js";
import { DURATIONS } from "../../lib/time.js";
import { codeOf, request } from "../../net/api.js";
import { recall, remember } from "../../store/storage.js";
import { notify, set, state } from "../../store/store.js";
import { t } from "../../store/words.js";
import { button, field, select } from "../../ui/controls.js";
import { invites, isOnlyHere } from "./invitation.js";

// Isolated and unbroken, so that it can be typed as it reads in any language.
const FLAG = proper("-\u2060-\u2060share");

const invitedTo = () => state.partyCode || state.code;

/** The invitation follows the address. */
export async function refresh() {
  const [code, { invitation }] = [invitedTo(), state];
  /** @type {Address} */
  const address = await request("/address");
  if (invites() && address.tunnel === "down" && state.address?.tunnel === "up") notify(t("reach.down"));
  const isNews = JSON.stringify(address) !== JSON.stringify(state.address);
  if (isNews) set({ address });
  if (address.tunnel === "up" && invitation && recall().shared?.code !== code) noteAsSent();

  if (!invitation || invitation.url.startsWith(`${address.origin}/`)) return;
  /** @type {Link} */
  const fresh = await request(`/rooms/${code}/invitation`);
  if (invitedTo() === code) set({ invitation: fresh });
}

/** Only a tunnel's address changes by itself. */
async function follow() {
  if (!state.address || ((state.view || state.invitation) && !document.hidden)) await refresh().catch(codeOf);
  if (SITE.sharing || !state.address) setTimeout(follow, DURATIONS.poll);
}
follow();

const noteAsSent = () => remember({ shared: { code: invitedTo(), origin: state.address?.origin ?? "" } });

/** It stays, through a reload too, until the new link has been looked at. */
export function addressNews() {
  const { shared } = recall();
  if (!invites() || state.bigScreen || state.screen.name === "ended") return null;
  if (state.address?.tunnel !== "up" || shared?.code !== invitedTo() || shared.origin === state.address.origin)
    return null;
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

export const isTyped = () => !SITE.lanLinks && Boolean(state.address) && state.address?.origin === recall().typedOrigin;
export const isAskedFor = () => !SITE.lanLinks && state.address?.reach === "computer";

/** `--share` is of use only to whoever sits at the server, and not in a container. @param {Address} address */
function adviceOn({ reach, tunnel }) {
  if (tunnel === "down") return t("reach.down");
  if (reach === "anyone" || isAskedFor() || !invites()) return null;
  return SITE.lanLinks && isOnlyHere(ROOT) ? t("reach.how", { flag: FLAG }) : t("reach.guide");
}

export const fleetingNote = () => state.address?.fleeting && h("small.fleeting", null, t("reach.fleeting"));

/** @param {{keep?: boolean}} room */
export function reachNotes({ keep }) {
  if (!state.address) return null;
  const isUntried = isTyped() && state.address.reach === "anyone"; // a typo looks just like an address on the internet
  return h(
    ".reach",
    null,
    h("small", null, !isUntried && h("b", null, t(`reach.${state.address.reach}`)), " ", adviceOn(state.address)),
    keep && fleetingNote(),
    adapterChoice(state.address),
  );
}
