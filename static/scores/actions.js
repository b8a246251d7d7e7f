// Keeps the open score sheet and its hall of fame in step with the room.

import { attempt, codeOf, explain, persist } from "../net/api.js";
import { read } from "../room/connection.js";
import { set, state } from "../store/store.js";

export const SEASONS = /** @type {const} */ (["tonight", "year", "all"]);

/** @type {{sheet: Sheet | null, stamp: string}} what was last asked for */
let asked = { sheet: null, stamp: "" };

/** Called after each drawing of the sheet. It asks again once a round has ended or a name has changed. @param {Room} room */
export function followHistory({ code, round, status, players }) {
  const { season } = state;
  const names = players.map(({ name, avatar }) => [name, avatar]);
  const wins = players.map((player) => player.wins);
  const stamp = JSON.stringify([code, round - Number(status === "playing"), names, state.erasures, season, wins]);
  if (asked.stamp === stamp && asked.sheet === state.sheet) return;
  const asking = { sheet: state.sheet, stamp };
  asked = asking;
  const isWanted = () => asked === asking && state.sheet === asking.sheet;
  const seasons = `fame?season=${season}&utc_offset=${-new Date().getTimezoneOffset()}`;
  persist(() => Promise.all([read("history"), read(seasons)]), isWanted).then(
    ([history, fame]) => isWanted() && set({ history, fame }),
    (error) => isWanted() && explain(codeOf(error)),
  );
}

/** @param {Sent.History} shown */
export const addOlderPage = (shown) =>
  attempt("older games", async () => {
    /** @type {Sent.History} */
    const page = await read(`history?before=${shown.next}`);
    const matches = shown.matches.map((match) => ({ ...match }));
    for (const match of page.matches) {
      const later = matches.find(({ number }) => number === match.number);
      if (later) later.rounds = [...match.rounds, ...later.rounds];
      else matches.push(match);
    }
    if (state.history === shown) set({ history: { ...page, matches, people: [...shown.people, ...page.people] } });
  });
