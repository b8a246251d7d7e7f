import { address } from "../lib/site.js";
import { DURATIONS } from "../lib/time.js";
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

async function loadCatalogue() {
  const response = await fetch(address("/api/rules"));
  if (!response.ok) throw new Error("The server is not ready.");
  Object.assign(catalogue, await response.json());
}

function begin() {
  route();
  // After the route has gone as far as it can at once, so that no screen is drawn only to be replaced.
  setTimeout(() => onChange({ drawPage, react }));
  setTimeout(prepareForOffline, DURATIONS.beforeWorker);
}

// Their addresses are relative, and the page's own is about to change.
for (const link of document.querySelectorAll("link"))
  if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
planTips();
listenToKeys();
followHistory(route);
for (const name of ["resize", "visibilitychange", "focus", "blur"]) addEventListener(name, () => set());
Promise.all([loadLanguage(), loadCatalogue()]).then(begin, () => setTimeout(() => location.reload(), 1500));
