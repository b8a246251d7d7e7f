// What the server wrote into the page: where Lastcard is, and how this server is set up.

const data = document.documentElement.dataset;

/** Ends with a slash. */
export const ROOT = new URL(data.root ?? "/", location.href).href;
export const FILES = new URL(`${data.files}/`, location.href).href;
/** @type {{version: string, keepDays: number, password: boolean, sharing: boolean, fleeting: boolean,
 * lanLinks: boolean, languages: Record<string, string>, cousins: Record<string, string>}} */
export const SITE = JSON.parse(data.about ?? "{}");

/** @param {string} path such as "/r/K7MQ4X" */
export const address = (path) => ROOT + path.slice(1);

/** The page's own path, whatever Lastcard is served under. */
export const currentPath = () => location.pathname.slice(new URL(ROOT).pathname.length - 1);

/** The JSON that guard.js has fetched ahead from this address, if it has and that worked.
 * @param {string} url @returns {Promise<any> | undefined} */
export const preloaded = (url) =>
  /** @type {Props | undefined} */ ([...document.querySelectorAll("link")].find(({ href }) => href === url))?.answer;

/** For what is the same for everyone. @param {string} url */
export async function fetchJson(url) {
  const early = await preloaded(url);
  if (early) return early;
  const response = await fetch(url);
  if (!response.ok) throw new Error("The server is not ready, or has been upgraded.");
  return response.json();
}
