// A file of the room's. A link cannot carry a token or the page's address, so a file that needs one is fetched first.

import { h } from "../lib/dom.js";
import { address } from "../lib/site.js";
import { attempt, requestFile } from "../net/api.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";
import { mySecret } from "./connection.js";

const SAVING_MS = 60_000;

/** @param {Blob} file @param {string} download its name */
export function save(file, download) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @param {string} label @param {string} part under the room's route @param {string} download the file's name
 * @param {boolean} [linksBack] the file holds the room's link, parts of which a proxy may hide from the server */
export function fileLink(label, part, download, linksBack) {
  const path = `/rooms/${state.code}/${part}`;
  /** @param {Event} event */
  function onclick(event) {
    if (!linksBack && !state.view?.room.private) return;
    event.preventDefault();
    attempt(path, async () => save(await requestFile(path, mySecret()), download));
  }
  return h("a.button", { href: address(`/api${path}`), download, onclick }, icon("download"), label);
}

/** @param {number} number */
export const downloadLink = (number) =>
  fileLink(t("review.download"), `rounds/${number}`, `lastcard-${state.code}-${number}.json`);
