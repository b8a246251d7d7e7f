import { address, fetchJson } from "../lib/site.js";
import { DURATIONS, sleep } from "../lib/time.js";
import { prepareForOffline } from "../net/service-worker.js";
import { followHistory } from "../room/back-button.js";
import { route } from "../room/route.js";
import { catalogue } from "../store/rules.js";
import { onChange, set } from "../store/store.js";
import { loadLanguage } from "../store/words.js";
import { planTips } from "../table/tips.js";
import { drawPage } from "./draw.js";
import { listenToKeys } from "./keyboard.js";
import { react } from "./react.js";

/** @param {[unknown, Catalogue]} loaded */
async function begin([, rules]) {
  Object.assign(catalogue, rules);
  // The route goes as far as it can at once, so that no screen is drawn only to be replaced.
  await Promise.race([route(), sleep(0)]);
  onChange({ drawPage, react });
  setTimeout(prepareForOffline, DURATIONS.beforeWorker);
}

// Their addresses are relative, and the page's own is about to change.
for (const link of document.querySelectorAll("link"))
  if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
planTips();
listenToKeys();
followHistory(route);
for (const name of ["resize", "visibilitychange", "focus", "blur", "storage"]) addEventListener(name, () => set());
Promise.all([loadLanguage(), fetchJson(address("/api/rules"))]).then(begin, () =>
  setTimeout(() => location.reload(), 1500),
);
