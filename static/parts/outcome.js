// How a round or a game came out.

import { icon } from "../art/icons.js";
import { h } from "../base/dom.js";
import { playerOf } from "../state/state.js";
import { t, together } from "../state/words.js";
import { avatar, standings } from "./people.js";

/** @param {Room} room */
export function verdictText(room) {
  const { winners } = room.match;
  const isGame = winners.length > 0 && (room.terms.target > 0 || room.terms.scoring === "survivor");
  const names = (isGame ? winners : (room.result?.winners ?? [])).map((id) => playerOf(room, id)?.name ?? "");
  if (!names.length) return t("scores.abandoned");
  const key = `${isGame ? "scores.won_game" : "scores.won"}${names.length > 1 ? ".many" : ""}`;
  return t(key, { name: together(names) });
}

/** @param {{scoring: string, target: number}} terms */
export const goalText = ({ scoring, target }) =>
  scoring === "survivor" ? t("goal.survivor") : target ? t(`goal.${scoring}`, { count: target }) : "";

/** @param {Room} room @param {Game} game */
function podium(room, game) {
  const ranked = standings(room, game);
  const first = ranked.filter(({ id }) => room.match.winners.includes(id));
  /** Partners share a step. @type {Map<number | string, Player[]>} */
  const sides = new Map();
  for (const player of ranked.filter((one) => !first.includes(one))) {
    const side = player.team ?? player.id;
    sides.set(side, [...(sides.get(side) ?? []), player]);
  }
  const steps = [first, ...sides.values()].slice(0, 3);
  return h(
    "ol.podium",
    { "aria-label": t("scores.podium") },
    steps.map((players, place) =>
      h(
        "li",
        { "data-place": place + 1, "data-shared": players.length > 1 },
        !place && icon("crown"),
        h("span.heads", null, players.map(avatar)),
        h(
          "span.names",
          null,
          players.map(({ name }) => h("bdi", null, name)),
        ),
        h("b.step", null, place + 1),
      ),
    ),
  );
}

/** @param {Room} room @param {Game} game */
export function verdict(room, game) {
  const isOver = room.match.winners.length > 0;
  const text = verdictText(room);
  const points = game.winner !== null && room.terms.scoring === "winner" && t("scores.points", { count: game.points });
  return h(
    ".verdict",
    { "data-game": isOver, "data-long": text.length > 50 },
    h("h1", { tabindex: -1, "data-focus": true }, text),
    h("p", null, points, " ", !isOver && goalText(room.terms)),
    isOver && podium(room, game),
  );
}
