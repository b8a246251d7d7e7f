// Parts of the page that load when they are first used.

import { FILES } from "../base/site.js";
import { notify, set } from "../state/state.js";
import { refusalText } from "../state/words.js";

/** Gives the module once it is there, and until then nothing.
 * @template T @param {() => Promise<T>} load @returns {() => T | undefined} */
export function later(load) {
  /** @type {T | undefined} */
  let module;
  let loading = false;
  return () => {
    if (module || loading) return module;
    loading = true;
    load().then((loaded) => {
      module = loaded;
      set();
    }, recover);
  };
}

/** A browser never asks twice for a module, so once the server is in reach the page loads again. */
async function recover() {
  if (await fetch(`${FILES}main.js`, { method: "HEAD", cache: "no-store" }).catch(() => null)) return location.reload();
  notify(refusalText("offline"));
  setTimeout(recover, 3000);
}
