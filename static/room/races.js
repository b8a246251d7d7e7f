// What the page knows of races. The server decides them, by when each tap came on its own screen.

import { exposures, isMyTurn, serverNow } from "../store/queries.js";
import { set, state } from "../store/store.js";

const JITTER_MS = 300;

/** @param {Game | null | undefined} game */
const raceIn = (game) => JSON.stringify(game?.exposed.length ? game.exposed : [game?.turn, game?.top]);

/** A race is timed from the view that began it, however early or late the next ones come. @param {View} view */
export function clockOffsetFor({ now, game }) {
  const offset = now - Date.now();
  const goesOn = game && raceIn(game) === raceIn(state.view?.game);
  return goesOn && Math.abs(offset - state.clockOffset) < JITTER_MS ? state.clockOffset : offset;
}

/** What a move says of itself, if the screen offers it. */
export const timing = () => ({ at: serverNow(), seen: state.view?.version });

/** @param {Game} game */
const jumpsIn = (game) => (isMyTurn(game) ? [] : game.legal.flatMap(({ card }) => card ?? []));

/** @param {Game} game @param {Game} before */
export function noteWhatSlipped(game, before) {
  const what = jumpsIn(before).filter((card) => !jumpsIn(game).includes(card));
  if (exposures(game).length < exposures(before).length) what.push("call");
  if (what.length) set({ slipped: { at: Date.now(), what } });
}

/** Whether a finger was most likely on its way there already. @param {string} what @param {number} ms */
export const hasJustSlipped = (what, ms) => state.slipped.what.includes(what) && Date.now() - state.slipped.at < ms;
