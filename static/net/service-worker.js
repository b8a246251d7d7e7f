// The service worker, its offline page, and the notification of a turn. Plain http has none of them.

import { address, FILES } from "../lib/site.js";
import { recall } from "../store/storage.js";
import { language, t } from "../store/words.js";

/** Whoever needs it first starts it. Null where the browser allows none, as in some private windows. */
async function activeWorker() {
  const registration = await navigator.serviceWorker?.register(address("/worker.js")).catch(() => null);
  return registration ? navigator.serviceWorker.ready : null;
}

/** Gives the worker the words for its offline page. */
export async function prepareForOffline() {
  try {
    if (!(await activeWorker())) return;
    const words = {
      lang: language(),
      dir: document.dir,
      title: t("offline.title"),
      text: t("offline.text"),
      again: t("offline.again"),
    };
    await (await caches.open("lastcard")).put(address("/offline.json"), new Response(JSON.stringify(words)));
  } catch {
    // The browser's own offline page will do.
  }
}

export const canNotify = () => isSecureContext && "Notification" in window;

let wantedBody = "";
/** Each change waits for the one before. @type {Promise<Notification[] | void>} */
let shown = Promise.resolve();

/** @param {string} body @returns {Promise<Notification[]>} */
async function notifyOfTurn(body) {
  const options = { body, tag: "turn", renotify: true, icon: `${FILES}icon-192.png`, data: location.href };
  const worker = await activeWorker(); // on a phone only a worker may notify
  if (body !== wantedBody) return [];
  if (!worker) return [Object.assign(new Notification(t("turn.yours"), options), { onclick: () => focus() })];
  await worker.showNotification(t("turn.yours"), options);
  return worker.getNotifications({ tag: "turn" });
}

/** Replaces the notification of a turn. @param {string} text empty for none */
export function showNotification(text) {
  const body = recall().notifies && canNotify() && Notification.permission === "granted" ? text : "";
  if (body === wantedBody) return;
  wantedBody = body;
  shown = shown
    .then((old) => {
      for (const notification of old ?? []) notification.close();
      return body ? notifyOfTurn(body) : [];
    })
    .catch(() => {}); // the permission can be withdrawn at any time
}

addEventListener("pagehide", () => showNotification(""));
