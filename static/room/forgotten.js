// A name that has been deleted: it goes from this page at once, and reads the same everywhere.

import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { shownReplay } from "./screen.js";
import { forgetSpoken } from "./screen-reader.js";

export const someone = () => t("history.someone");

/** @template {{name?: string}} T @param {T} one @param {unknown} isForgotten */
const named = (one, isForgotten) => (isForgotten && one.name ? { ...one, name: someone() } : one);

/** @param {View} view @returns {View} */
export function withShownNames({ room, events, ...rest }) {
  const forgotten = [
    ...[...room.players, ...room.former].flatMap((one) => (one.forgotten ? one.id : [])),
    ...events.flatMap(({ type, player }) => (type === "forgotten" && player) || []),
  ];
  return {
    ...rest,
    events: events.map((event) => named(event, forgotten.includes(event.player ?? ""))),
    room: {
      ...room,
      players: room.players.map((one) => named(one, one.forgotten)),
      former: room.former.map((one) => named(one, one.forgotten)),
    },
  };
}

/** Any line of the log may hold the name, so that is fetched anew. @param {RoomEvent} event */
export function dropName({ player }) {
  const { chat, said, erasures } = state;
  const replay = shownReplay();
  const seat = replay?.round.ids?.indexOf(player ?? "") ?? -1;
  if (replay && seat >= 0) replay.round.players[seat] = someone();
  forgetSpoken();
  set({
    chat: chat.filter((line) => line.player !== player),
    said: said.filter(({ event }) => event.player !== player),
    log: [],
    history: null,
    answer: { position: "", sentences: [] },
    erasures: erasures + 1,
  });
}
