// How a round or a game came out. The server has settled it, so nothing here depends on who is in the room now.

import { playerOf } from "../store/queries.js";
import { t, together } from "../store/words.js";

/** Someone in a result, who may have gone since. @param {Room} room @param {string} id */
export const personOf = (room, id) =>
  playerOf(room, id) ??
  room.former.find((one) => one.id === id) ?? { id, name: t("history.someone"), avatar: "fox", bot: false };

/** Whether a game is more than its one round. @param {Room} room */
export const spansRounds = ({ terms }) => terms.target > 0 || terms.scoring === "survivor";

/** @param {Room} room */
export function verdictText(room) {
  const { winners } = room.match;
  const isGame = winners.length > 0 && spansRounds(room);
  const names = (isGame ? winners : (room.result?.winners ?? [])).map((id) => personOf(room, id).name);
  if (!names.length) return t("scores.abandoned");
  const key = `${isGame ? "scores.won_game" : "scores.won"}${names.length > 1 ? ".many" : ""}`;
  return t(key, { name: together(names) });
}

/** @param {{scoring: string, target: number}} terms */
export const goalText = ({ scoring, target }) =>
  scoring === "survivor" ? t("goal.survivor") : target ? t(`goal.${scoring}`, { count: target }) : "";
