// How a round or a game came out. The server has settled it, so nothing here depends on who is in the room now.

import { playerOf } from "../store/queries.js";
import { t, together } from "../store/words.js";

/** Someone in a result, who may have gone since. @param {Room} room @param {string} id */
export const personOf = (room, id) =>
  playerOf(room, id) ??
  room.former.find((one) => one.id === id) ?? { id, name: t("history.someone"), avatar: "fox", bot: false };

/** Whether rounds add up to a game. @param {{terms: {target: number, scoring: string}}} room */
export const spansRounds = ({ terms }) => terms.target > 0 || terms.scoring === "survivor";

/** @param {Room} room @param {Player} [reader] who is called "you" */
export function verdictText(room, reader) {
  const isGame = room.match.winners.length > 0 && spansRounds(room);
  const winners = isGame ? room.match.winners : (room.result?.winners ?? []);
  const names = winners.filter((id) => id !== reader?.id).map((id) => personOf(room, id).name);
  if (!winners.length) return t("scores.abandoned");
  const key = `${isGame ? "scores.won_game" : "scores.won"}${winners.length > 1 ? ".many" : ""}`;
  return t(names.length < winners.length ? `${key}.you` : key, { name: together(names) });
}

/** @param {{scoring: string, target: number}} terms */
export const goalText = ({ scoring, target }) =>
  scoring === "survivor" ? t("goal.survivor") : target ? t(`goal.${scoring}`, { count: target }) : "";
