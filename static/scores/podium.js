// Draws a stored result: its headline, its order and its podium.

import { h } from "../lib/dom.js";
import { present, seated } from "../store/queries.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";
import { boxedName } from "../ui/names.js";
import { personOf, spansRounds, verdictText } from "../ui/outcome.js";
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

/** The evening's tally or, in a game of several rounds, its totals. The best first.
 * @param {Room} room @returns {(Pick<Player, "id" | "name" | "avatar"> & {total: number, won: number})[]} */
export function runningTotals(room) {
  if (room.tally.length) return room.tally.map(({ player, won, total }) => ({ ...personOf(room, player), won, total }));
  const sign = room.terms.scoring === "lowest" ? 1 : -1;
  const running = seated(room).map((player) => ({ ...player, total: player.score }));
  const ranked = room.result ? ranking(room) : running.sort((a, b) => sign * (a.total - b.total));
  return ranked.map((one) => ({ ...one, won: 0 }));
}

/** Those who are here, and not among these. @param {Room} room @param {{id: string}[]} listed */
export const othersHere = (room, listed) => present(room).filter(({ id }) => !listed.some((one) => one.id === id));

/** Of the game if that is won, or else of the round. Partners share a step, and so does a tie. @param {Room} room */
export function podiumSteps(room) {
  const { standings = [], teams = [] } = (room.match.standings.length ? room.match : room.result) ?? {};
  const people = placed(room, standings, teams);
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
        h(
          "span.heads",
          null,
          people.map((one) => avatar(one, place === 1 ? "cheer" : undefined)),
        ),
        h(
          "span.names",
          { "data-many": people.length > 3 },
          people.map((one) => boxedName(`step ${place}`, one, people)),
        ),
        h("b.step", null, place, isTie && h("small", null, ` ${t("scores.tie")}`)),
      ),
    ),
  );

/** While a game goes on, a round's winners stand alone, so that nobody takes its places for the game's.
 * @param {Room} room @param {Game} game @param {Player} [reader] who is called "you" */
export function verdict(room, game, reader) {
  const [isOver, text] = [room.match.winners.length > 0, verdictText(room, reader)];
  const { winners = [], scoring, stood_in = [] } = room.result ?? {};
  const points = winners.length > 0 && scoring === "winner" && t("scores.points", { count: game.points });
  const wasPlayedFor = winners.length > 0 && winners.every((id) => stood_in.includes(id));
  return verdictPanel(
    { "data-game": isOver, "data-long": text.length > 30 },
    h(
      "div",
      null,
      h("h1", { tabindex: -1, "data-focus": true }, text),
      wasPlayedFor ? h("p", null, t("scores.stood_in")) : h("p.gain", null, points),
    ),
    isOver
      ? podium(room)
      : h(
          "span.heads",
          null,
          winners.map((id) => avatar(personOf(room, id), "cheer")),
        ),
  );
}
