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
