// Keeps the list of the server's open rooms fresh, while the home page is shown.

import { DURATIONS, sleep } from "../lib/time.js";
import { set, state } from "../store/store.js";
import { codeOf, request } from "./api.js";
import { loadPart } from "./parts.js";

/** @param {() => boolean} isHere */
export async function followListedRooms(isHere) {
  while (isHere() && state.screen.name === "home") {
    if (!document.hidden) await request("/rooms").then(({ rooms }) => set({ listedRooms: rooms }), codeOf);
    if (state.listedRooms.length) loadPart("listed");
    await sleep(2 * DURATIONS.poll);
  }
}
