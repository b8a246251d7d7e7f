// The sheet behind a result: the hands that were left, and how the points add up.

import { h } from "../lib/dom.js";
import { keepSwitch } from "../menu/host.js";
import { codeOf } from "../net/api.js";
import { openReplay } from "../replay/actions.js";
import { read } from "../room/connection.js";
import { may, playerOf, playsAlone } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { picture } from "../ui/cards.js";
import { button, opens } from "../ui/controls.js";
import { avatar, nameAndTags, tags, tally } from "../ui/people.js";
import { whoHitsWhom } from "./feuds.js";
import { othersHere, ranking } from "./podium.js";

const FEUDS = 3; // the score sheet has more

/** @typedef {import("./podium.js").Placed} Placed */

/** The rows may follow a game's totals, so a round's place says what it is.
 * @param {string} id @param {Room} room */
function placeInRound(id, room) {
  const count = room.result?.standings.find(({ player }) => player === id)?.place;
  return count && t("scores.round_place", { count });
}

/** @param {number} seat @param {Child} place @param {Game} game */
function leftInHand(seat, place, { reveal, side, knocked }) {
  const { hands = [], points = [], leftovers = [] } = reveal ?? {};
  return h(
    ".left",
    null,
    hands.length > 2 && place && h("small.place", null, place),
    hands[seat]?.map((name, index) => h("span", null, picture(name, side), h("small", null, points[seat][index]))),
    knocked?.includes(seat) && h("span", null, t("tag.knocked_out")),
    leftovers[seat] > 0 && h("b", null, "= ", leftovers[seat]), // apart, so that "=" follows the cards either way
  );
}

/** @param {Placed} person @param {Room} room @param {Sent.RoundResult} result @param {Game} game */
function row(person, room, result, game) {
  const { id, name, team, total } = person;
  const { scoring, seats, winners } = result;
  const [seat, player, { target }] = [seats.indexOf(id), playerOf(room, id), room.terms];
  const gain = result.gains[seat] ?? result.missed[id];
  const lost = game.reveal?.leftovers.filter((points, other) => points && !winners.includes(seats[other])) ?? [];
  const parts = scoring === "winner" && lost.length > 1 ? `${lost.join(" + ")} = ` : "";
  const notes = [
    seat < 0 && t("scores.missed"),
    result.stood_in.includes(id) && t("scores.stood_in"),
    ...(player ? tags({ ...player, team }, room) : [t("tag.left")]),
  ];
  return h(
    "li.panel.result",
    { key: id, "data-player": id, "data-won": winners.includes(id) },
    h(
      ".row",
      null,
      avatar(person),
      h(
        "span.who",
        null,
        h("b", { dir: "auto", translate: "no" }, name),
        h("small", null, notes.filter(Boolean).join(" · ")),
      ),
      player && tally(player),
      scoring !== "survivor" && h("b.total", null, t(scoring === "wins" ? "rounds_won" : "points", { count: total })),
    ),
    target > 0 && scoring !== "survivor" && h(".progress", { style: { "--done": Math.min(1, total / target) } }),
    Boolean(gain) && h("p.sum", null, h("bdi", { dir: "ltr" }, `${parts}+${gain}`)),
    seat >= 0 && leftInHand(seat, placeInRound(id, room), game),
  );
}

/** They are in no result, whatever they do from now on. @param {Room} room @param {Placed[]} ranked */
function alsoHere(room, ranked) {
  const others = othersHere(room, ranked);
  /** @param {Player} player */
  function other(player) {
    const added = room.result?.missed[player.id];
    return h(
      "li.row",
      { key: player.id, "data-player": player.id },
      avatar(player),
      nameAndTags(player, room),
      added !== undefined &&
        h("small", null, t("scores.missed"), added > 0 && " ", added > 0 && h("bdi", { dir: "ltr" }, `+${added}`)),
    );
  }
  return (
    others.length > 0 &&
    h("section.panel.also-here", null, h("h2", null, t("scores.others")), h("ul", null, others.map(other)))
  );
}

export function openDetails() {
  /** @type {Sheet} */
  const sheet = { name: "result" };
  set({ sheet });
  read("fame?season=tonight").then(({ hits }) => state.sheet === sheet && set({ sheet: { ...sheet, hits } }), codeOf);
}

/** @param {Sheet & {name: "result"}} sheet @param {View} view */
export function details({ hits = [] }, view) {
  const { room, game } = view;
  const [{ result }, ranked] = [room, ranking(room)];
  return [
    h(
      ".buttons",
      null,
      button(t("history.title"), opens({ name: "history" }), "chart"),
      button(t("review.open"), () => openReplay(room.round), "eye"),
    ),
    ...whoHitsWhom(hits.slice(0, FEUDS), [...room.players, ...room.former]),
    h("ol.results", null, result && game && ranked.map((person) => row(person, room, result, game))),
    alsoHere(room, ranked),
    may(view, "keep") && !room.keep && !playsAlone(view) && keepSwitch(room),
  ];
}
