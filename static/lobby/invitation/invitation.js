// Passing a link on. Plain http has no share sheet and no clipboard API, so each has a way without.

import { find, h } from "../../lib/dom.js";
import { address, ROOT, SITE } from "../../lib/site.js";
import { send } from "../../room/connection.js";
import { isHost, may } from "../../store/queries.js";
import { recall, shownCode } from "../../store/storage.js";
import { notify, set, state } from "../../store/store.js";
import { t } from "../../store/words.js";
import { button, doorChoice, opens } from "../../ui/controls.js";

/** Whether this is the page of the person who sends the link round. */
export const invites = () =>
  state.partyCode ? Boolean(recall().parties[state.partyCode]?.organiser) : Boolean(state.view && isHost(state.view));

/** @param {string} url */
export const isOnlyHere = (url) => /^https?:\/\/(localhost|127\.)/.test(url);

/** A room's link names the server as others reach it, which this page's own address may not. @param {string} path */
export const publicAddress = (path) => state.invitation?.url.replace(/\/r\/\w+$/, path) ?? address(path);

/** In a container, the host types the machine's address. */
export const mayTypeAddress = () => !SITE.lanLinks && isOnlyHere(ROOT);

/** A guest has no use for what is known of the server's address, unless the address can change. */
export const caresForAddress = () => invites() || (SITE.sharing && Boolean(state.view || state.invitation));

export const reach = () => (caresForAddress() ? state.parts.reach : undefined);

const onlyHere = () => (SITE.lanLinks ? t("share.only_here") : t("share.type_first"));

/** A big screen has no field to type it in, so it says what is missing in place of the link. */
const lacksAddress = () => state.bigScreen && !SITE.lanLinks && isOnlyHere(state.invitation?.url ?? "");

const onBigScreen = () =>
  lacksAddress()
    ? h("small", null, onlyHere())
    : h("small", { translate: "no" }, state.invitation?.url.replace(/^\w+:\/\//, ""));

/** @param {string} url */
async function copy(url) {
  set({ copied: url }); // that shows it, for whoever has to read it out or copy it by hand
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    await Promise.resolve(); // the page is drawn first, since nothing hidden can be selected
    // A page may show several links, and one of them may be private.
    const box = `.link input[value="${CSS.escape(url)}"]`;
    const text = /** @type {HTMLInputElement} */ (find(`.sheet ${box}`) ?? find(box));
    text.focus();
    text.setSelectionRange(0, url.length);
    if (!document.execCommand("copy")) return notify(t("share.copy_by_hand"));
  }
  notify(t("share.copied"));
}

/** @param {Link} link */
export const qrCode = ({ qr }) =>
  !recall().hidesCode && h("img.qr", { src: qr, alt: t("share.qr"), width: 160, height: 160 });

/** @param {string} line @param {boolean} isShown */
const linkText = (line, isShown) =>
  h(recall().hidesCode ? "input.unseen" : "input", {
    key: line,
    hidden: !isShown,
    readonly: true,
    value: line,
    "aria-label": t("share.link"),
  });

/** @param {{url: string, text?: string}} link with any words that go before it
 * @param {boolean} [isExplained] who can open it is said elsewhere */
export const linkBox = ({ url, text }, isExplained, line = text ? `${text} ${url}` : url) =>
  h(
    ".link",
    null,
    h(
      ".buttons",
      null,
      "share" in navigator && button(t("share.share"), () => navigator.share({ url, text }).catch(() => {}), "share"),
      button(t("share.copy"), () => copy(line), "copy"),
    ),
    linkText(line, Boolean(text) || state.copied === line),
    !isExplained && isOnlyHere(url) && h("small", null, onlyHere()),
  );

/** @param {{code: string, keep?: boolean}} room or a party */
export const invitation = (room) =>
  h(
    ".invitation",
    null,
    state.parts.typedAddress?.addressForm(),
    h(
      "p.code",
      null,
      h("small", null, t("share.code")),
      h("b", { translate: "no" }, shownCode(state.partyCode || room.code)),
      !recall().hidesCode && (state.bigScreen ? onBigScreen() : h("small", null, t("share.hint"))),
    ),
    state.invitation && !lacksAddress() && qrCode(state.invitation),
    state.invitation && !state.bigScreen && linkBox(state.invitation, Boolean(reach())),
    !state.bigScreen && reach()?.reachNotes(room),
  );

/** @param {Room} room */
const doorOf = ({ locked, listed }) => (locked ? "asked" : listed ? "server" : "link");

/** @param {string} door */
const chooseDoor = (door) =>
  send({ type: "set_room", locked: door === "asked", private: door === "asked", listed: door === "server" });

/** @param {View} view */
export const roomInvitation = (view) => [
  invitation(view.room),
  may(view, "lock") && doorChoice(["link", "asked", "server"], doorOf(view.room), chooseDoor),
];

export const inviteButton = () => button(t("menu.invite"), opens({ name: "invite" }), "share");
