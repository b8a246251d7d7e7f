// This browser's record against bots.
import { playsAlone, seated } from "./queries.js";
import { recall, remember } from "./storage.js";

/** Against bots of one level, once for each round. @param {View} view @param {Game} game */
export function countSoloRound(view, game) {
  const players = seated(view.room);
  const [level, ...others] = new Set(players.filter(({ id }) => id !== view.you).map((player) => player.level));
  if (!playsAlone(view) || !level || others.length || recall().counted === game.commit) return;
  if (view.room.result?.stood_in.includes(view.you ?? "")) return;
  const won = Boolean(view.room.result?.winners.includes(view.you ?? ""));
  const old = recall().record[level] ?? { played: 0, won: 0, streak: 0, best: 0 };
  const streak = won ? old.streak + 1 : 0;
  const now = { played: old.played + 1, won: old.won + Number(won), streak, best: Math.max(old.best, streak) };
  remember({ record: { ...recall().record, [level]: now }, counted: game.commit });
}
