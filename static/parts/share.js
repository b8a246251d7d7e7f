// Passing a link on. Plain http has no share sheet and no clipboard API, so each has a way without.

import { find, h } from "../base/dom.js";
import { notify, state } from "../state/state.js";
import { t } from "../state/words.js";
import { button } from "./controls.js";

/** @param {string} url */
async function copy(url) {
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    const text = /** @type {HTMLInputElement} */ (find(".sheet .link input") ?? find(".link input"));
    text.focus();
    text.setSelectionRange(0, url.length);
    if (!document.execCommand("copy")) return notify(t("share.copy_by_hand"));
  }
  notify(t("share.copied"));
}

/** @param {Link} link */
export const qrCode = ({ qr }) => h("img.qr", { src: qr, alt: t("share.qr"), width: 160, height: 160 });

/** @param {Link} link */
export const linkBox = ({ url }) =>
  h(
    ".link",
    null,
    h("input", { key: url, readonly: true, value: url, "aria-label": t("share.link") }),
    h(
      ".buttons",
      null,
      "share" in navigator && button(t("share.share"), () => navigator.share({ url }).catch(() => {}), "share"),
      button(t("share.copy"), () => copy(url), "copy"),
    ),
    /^https?:\/\/(localhost|127\.)/.test(url) && h("small", null, t("share.only_here")),
  );

/** @param {Room} room */
export const invitation = ({ code }) =>
  h(
    ".invitation",
    null,
    h(
      "p.code",
      null,
      h("small", null, t("home.code")),
      h("b", null, code),
      h("small", null, state.bigScreen ? state.invitation?.url.replace(/^\w+:\/\//, "") : t("share.hint")),
    ),
    state.invitation && qrCode(state.invitation),
    state.invitation && !state.bigScreen && linkBox(state.invitation),
  );
