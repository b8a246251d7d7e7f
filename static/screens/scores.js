// After a round: the hands that were left, and how the points add up.

import { picture } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../base/dom.js";
import { address } from "../base/site.js";
import { openHistory, openReview } from "../flow/looking-back.js";
import { button, chips } from "../parts/controls.js";
import { bar, startBar, toLobby } from "../parts/frame.js";
import { verdict } from "../parts/outcome.js";
import { avatar, nameAndTags, standings, tally } from "../parts/people.js";
import { keepSwitch } from "../sheets/hosting.js";
import { recall } from "../state/memory.js";
import { summary } from "../state/rules.js";
import { isHost, playsAlone, state } from "../state/state.js";
import { t } from "../state/words.js";

/** @param {number} number */
export const downloadLink = (number) =>
  h(
    "a.button",
    { href: address(`/api/rooms/${state.code}/rounds/${number}`), download: `lastcard-${state.code}-${number}.json` },
    icon("download"),
    t("review.download"),
  );

/** @param {Player} player @param {Room} room @param {Game} game */
function result(player, room, game) {
  const seat = player.seat ?? -1;
  const { hands = [], points = [], leftovers = [] } = game.reveal ?? {};
  const { target, scoring } = room.terms;
  const gain = room.result?.gains[seat];
  const won = room.result?.winners.includes(player.id);
  const losers = room.players.filter((other) => other.seat !== null && !room.result?.winners.includes(other.id));
  const parts = scoring === "winner" ? losers.map((other) => leftovers[Number(other.seat)]).filter(Boolean) : [];
  const place =
    game.places && game.places.length > 2 && seat >= 0 && t("tag.place", { count: game.places.indexOf(seat) + 1 });
  return h(
    "li.panel.result",
    { key: player.id, "data-player": player.id, "data-won": won },
    h(
      ".row",
      null,
      avatar(player),
      nameAndTags(player, room),
      tally(player),
      scoring !== "survivor" &&
        h("b.total", null, t(scoring === "wins" ? "rounds_won" : "points", { count: player.score })),
    ),
    target > 0 && scoring !== "survivor" && h(".progress", { style: { "--done": Math.min(1, player.score / target) } }),
    Boolean(gain) && h("p.sum", null, `${parts.length > 1 ? `${parts.join(" + ")} = ` : ""}+${gain}`),
    seat >= 0 &&
      h(
        ".left",
        null,
        place && h("small.place", null, place),
        hands[seat].map((name, index) =>
          h("span", null, picture(name, game.side), h("small", null, points[seat][index])),
        ),
        game.knocked?.includes(seat) && h("span", null, t("tag.knocked_out")),
        leftovers[seat] > 0 && h("b", null, `= ${leftovers[seat]}`),
      ),
  );
}

/** @param {View} view */
function soloRecord(view) {
  const level = view.room.players.find(({ bot, seat }) => bot && seat !== null)?.level ?? "";
  const record = playsAlone(view) && recall().counted === view.game?.commit && recall().record[level];
  return record && h("p.record", null, h("b", null, t(`level.${level}`)), ": ", t("solo.record", record));
}

/** @param {View} view @param {Game} game */
export function scores(view, game) {
  const { room } = view;
  const keeping = isHost(view) && !room.keep && !playsAlone(view) && keepSwitch(room);
  return [
    bar(view),
    h(
      "main.page.scores",
      { inert: Boolean(state.sheet) },
      verdict(room, game),
      soloRecord(view),
      h(
        "ol.results",
        null,
        standings(room, game).map((player) => result(player, room, game)),
      ),
      h(
        ".buttons",
        null,
        button(t("history.title"), () => openHistory(), "chart"),
        button(t("review.open"), () => openReview(room.round), "eye"),
        downloadLink(room.round),
      ),
      keeping && h(".panel", null, keeping),
      chips(summary(room.rules)),
      startBar(view, button(t("scores.lobby"), toLobby, "people")),
    ),
  ];
}
