// Whose chat and reactions this browser hides. Nobody is told.

import { isHere } from "../store/queries.js";
import { recall, remember } from "../store/storage.js";
import { set, state } from "../store/store.js";

const MOST_MUTED = 200;

/** A party's guest has the same id at each of its tables. @param {string} id */
const keyOf = (id) => `${state.view?.room.party?.code ?? state.code} ${id}`;

/** @param {string} id */
export const isMuted = (id) => recall().muted.includes(keyOf(id));

/** @param {View} view @param {string} [id] */
export const isHeard = (view, id = "") => isHere(view, id) || !(recall().chatMuted || isMuted(id));

/** @param {string} id @param {boolean} muted */
export function mute(id, muted) {
  const others = recall().muted.filter((key) => key !== keyOf(id));
  remember({ muted: muted ? [...others, keyOf(id)].slice(-MOST_MUTED) : others });
  set({ said: state.said.filter(({ event }) => event.player !== id), replies: null });
}
