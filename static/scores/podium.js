// Draws a stored result: its headline, its order and its podium.

import { h } from "../lib/dom.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";
import { boxedName } from "../ui/names.js";
import { goalText, personOf, spansRounds, verdictText } from "../ui/outcome.js";
import { avatar } from "../ui/people.js";
import { verdictPanel } from "../ui/verdict.js";

const STEPS = 3;

/** @typedef {{id: string, name: string, avatar: Player["avatar"], bot: boolean, team: number | null, place: number,
 *   total: number}} Placed */

/** @param {Room} room @param {Sent.StandingView[]} standings @param {string[][]} teams @returns {Placed[]} */
const placed = (room, standings, teams) =>
  standings.map(({ player: id, place, total }) => {
    const { name, avatar, bot } = personOf(room, id);
    const team = teams.findIndex((members) => members.includes(id));
    return { id, name, avatar, bot, place, total, team: team < 0 ? null : team };
  });

/** Those of the last result, the best first. While a game goes on, its totals count for more than the round.
 * @param {Room} room */
export function ranking(room) {
  const { match, result } = room;
  if (!result) return [];
  if (match.standings.length && spansRounds(room)) return placed(room, match.standings, match.teams);
  const sign = !room.terms.target || result.scoring === "survivor" ? 0 : result.scoring === "lowest" ? 1 : -1;
  return placed(room, result.standings, result.teams).sort((a, b) => sign * (a.total - b.total));
}

/** Partners share a step, and so does a tie. Nobody stands on it who has three sides ahead. @param {Room} room */
export function podiumSteps(room) {
  const people = placed(room, room.match.standings, room.match.teams);
  const sidesOf = (/** @type {Placed[]} */ some) => new Set(some.map(({ team, id }) => team ?? id)).size;
  return [...new Set(people.map(({ place }) => place))]
    .filter((place) => sidesOf(people.filter((one) => one.place < place)) < STEPS)
    .map((place) => {
      const sharing = people.filter((one) => one.place === place);
      return { place, people: sharing, isTie: sidesOf(sharing) > 1 };
    });
}

/** @param {Room} room */
const podium = (room) =>
  h(
    "ol.podium",
    { "aria-label": t("scores.podium") },
    podiumSteps(room).map(({ place, people, isTie }) =>
      h(
        "li",
        { "data-place": place, "data-shared": people.length > 1 },
        place === 1 && icon("crown"),
        h("span.heads", null, people.map(avatar)),
        h(
          "span.names",
          { "data-many": people.length > 3 },
          people.map((one) => boxedName(`step ${place}`, one, people)),
        ),
        h("b.step", null, place, isTie && h("small", null, ` ${t("scores.tie")}`)),
      ),
    ),
  );

/** @param {Room} room @param {Game} game */
export function verdict(room, game) {
  const isOver = room.match.winners.length > 0;
  const text = verdictText(room);
  const points =
    game.winner !== null && room.result?.scoring === "winner" && t("scores.points", { count: game.points });
  return verdictPanel(
    { "data-game": isOver, "data-long": text.length > 36 },
    h("h1", { tabindex: -1, "data-focus": true }, text),
    h("p", null, points, " ", !isOver && goalText(room.terms)),
    isOver && podium(room),
  );
}
