// The service worker. It keeps no file of the game, so an upgrade cannot mix two sets: it only stands in
// for a page that cannot be reached, and brings the table forward when its notification is tapped.

// The checker has the types of a page, not of a worker.
const worker = /** @type {any} */ (self);

const STYLE = `body{margin:0;background:#231942}main{min-height:100vh;display:grid;place-content:center;gap:1em;padding:0 2em;text-align:center;
font:1.1em system-ui,sans-serif;color:#fffaf0}svg{width:6em;margin:auto}h1,p{margin:0}
a{padding:.9em;border-radius:.8em;background:#ffc21a;color:#231942;font-weight:700;text-decoration:none}`;
const DOORWAY = `<svg viewBox="0 0 44 50" aria-hidden="true" fill="none" stroke="#ffc21a" stroke-width="3">
<path d="M2 50V22a20 20 0 0 1 40 0v28M9 50V22a13 13 0 0 1 26 0v28"/></svg>`;

async function offlinePage() {
  const kept = await caches.match(new URL("offline.json", location.href).href);
  const { lang = "en", dir = "ltr", title = "Lastcard", text = "", again = "↻" } = (await kept?.json()) ?? {};
  const page = `<!doctype html><html lang="${lang}" dir="${dir}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Lastcard</title><style>${STYLE}</style>
<main>${DOORWAY}<h1>${title}</h1><p>${text}</p><a href="">${again}</a></main>
<script>ononline=()=>location.reload()</script>`;
  return new Response(page, { headers: { "content-type": "text/html" } });
}

/** @param {string} url */
async function bringForward(url) {
  /** @type {{url: string, focus: () => void}[]} */
  const pages = await worker.clients.matchAll({ type: "window" });
  return pages.find((page) => page.url === url)?.focus() ?? worker.clients.openWindow(url);
}

/** @param {string} name @param {(event: Props) => void} handle */
const on = (name, handle) => worker.addEventListener(name, handle);

on("install", () => worker.skipWaiting());
on("activate", (event) => event.waitUntil(worker.clients.claim()));
on("fetch", (event) => {
  const isPage = event.request.mode === "navigate" && !event.request.url.includes("/api/");
  if (isPage) event.respondWith(fetch(event.request).catch(offlinePage));
});
on("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
});
