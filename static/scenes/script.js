// Reads the events of one view as scenes: who did what to whom.

import { seated } from "../store/queries.js";

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {Player} [by]
 * @property {Player[]} on
 * @property {number} [count] of cards, which sets its size
 * @property {number} [cost] in cards, for its caption
 */

/** The scenes of events whose own seat is the one that acts. @type {Record<string, string>} */
const DEEDS = {
  uno: "shout",
  caught: "catch",
  swapped: "swap",
  blocked: "block",
  jumped: "jump",
  shed: "shed",
  went_out: "out",
};
/** Those that the card's player brings on the event's seat, if it has one. @type {Record<string, string>} */
const EFFECTS = {
  skipped: "skip",
  pending: "stack",
  roulette: "roulette",
  reversed: "reverse",
  rotated: "rotate",
  mixed: "mix",
};

/** Of several moves at once, only the last card's is shown. @param {RoomEvent[]} events */
function newestMove(events) {
  const plays = events.flatMap(({ type }, index) => (type === "played" ? index : []));
  return plays.length > 1 ? events.slice(plays[plays.length - 1]) : events;
}

/** @param {RoomEvent[]} events @param {Room} room @param {Game} game
 * @param {{lastPlayer?: Player, wasStacked: boolean}} before @returns {Scene[]} */
function blowsIn(events, room, game, { lastPlayer, wasStacked }) {
  const players = seated(room);
  const challenge = events.find(({ type }) => type === "challenged");
  const catcher = events.find(({ type }) => type === "caught");
  const cause = catcher ?? (challenge?.bluff ? challenge : undefined);
  return events.flatMap((event) => {
    const { type, seat = -1, target = -1, count, why } = event;
    const [own, other] = [players[seat], players[target]];
    const isKnockedOut = events.some((one) => one.type === "knocked_out" && one.seat === seat);
    const cost = events.find((one) => one.type === "drew" && one.seat === target)?.count;
    if (DEEDS[type]) return { name: DEEDS[type], by: own, on: other ? [other] : [], cost };
    if (EFFECTS[type]) return { name: EFFECTS[type], by: lastPlayer, on: own ? [own] : [], count };
    switch (type) {
      case "skipped_all":
        return { name: "skip_all", by: own, on: players.filter((one, at) => one !== own && game.counts[at]) };
      case "flipped":
        return { name: event.side === "dark" ? "dusk" : "dawn", by: lastPlayer, on: [] };
      case "challenged":
        return { name: event.bluff ? "bluff" : "no_bluff", by: own, on: [other], cost };
      case "drew":
        if (isKnockedOut)
          return { name: "knockout", by: why === "turn" ? own : (players[cause?.seat ?? -1] ?? lastPlayer), on: [own] };
        if (why === "turn" || challenge || catcher) return [];
        return { name: wasStacked ? "burst" : "hit", by: lastPlayer, on: [own], count };
      case "time_up":
        return { name: "time", on: [] };
      case "won":
        return { name: "win", on: players.filter(({ id }) => room.result?.winners.includes(id)) };
      default:
        return [];
    }
  });
}

/** @param {RoomEvent[]} all @param {View} view @param {Game} game @param {Game | null | undefined} before
 * @param {RoomEvent[]} log of the round, up to and with these events */
export function scriptOf(all, { room }, game, before, log) {
  const [events, players] = [newestMove(all), seated(room)];
  const lastPlayer = players[log.filter(({ type }) => type === "played").pop()?.seat ?? -1];
  const draws = events.filter(({ type, count }) => type === "drew" && count);
  return {
    card: events.find(({ type }) => type === "played"),
    scenes: blowsIn(events, room, game, { lastPlayer, wasStacked: Boolean(before?.pending) }),
    /** A lost challenge draws twice, for one seat. */
    drawn: draws.length > 0 && { ...draws[0], count: draws.reduce((sum, { count = 0 }) => sum + count, 0) },
  };
}
