// A name that has been deleted: it goes from this page at once, and reads the same everywhere.

import { find } from "../lib/dom.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { shownReplay } from "./screen.js";

const NO_NAME = "…";

/** @param {string} name */
export const shownName = (name) => (name === NO_NAME ? t("history.someone") : name);

/** @template {{name?: string}} T @param {T} one */
const named = (one) => (one.name === NO_NAME ? { ...one, name: shownName(one.name) } : one);

/** @param {View} view @returns {View} */
export const withShownNames = ({ room, events, ...rest }) => ({
  ...rest,
  events: events.map(named),
  room: { ...room, players: room.players.map(named), former: room.former.map(named) },
});

/** Any line of the log may hold the name, so that is fetched anew. @param {RoomEvent} event */
export function dropName({ player }) {
  const { chat, said, erasures } = state;
  const replay = shownReplay();
  const seat = replay?.round.ids?.indexOf(player ?? "") ?? -1;
  if (replay && seat >= 0) replay.round.players[seat] = shownName(NO_NAME);
  find("#announcer")?.replaceChildren();
  set({
    chat: chat.filter((line) => line.player !== player),
    said: said.filter(({ event }) => event.player !== player),
    log: [],
    history: null,
    erasures: erasures + 1,
  });
}
