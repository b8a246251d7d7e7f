// What a party's phone pages and its big screen share.

import { h } from "../lib/dom.js";
import { secondsTo } from "../store/queries.js";
import { t } from "../store/words.js";
import { AVATARS, animal } from "../ui/avatars.js";
import { icon } from "../ui/icons.js";
import { rowsOf, tieText } from "./sentences.js";

const MOST_WINNERS = 12;

/** @param {Pick<PartyRow, "player" | "avatar">} row */
export const animalOf = ({ player, avatar }) => avatar ?? AVATARS[(Number(player.slice(1)) - 1) % AVATARS.length];

/** @param {PartyRow} row */
export const face = (row) => h("span.avatar", null, animal(animalOf(row)));

/** @param {Party} party */
export const hasScores = ({ standings }) => standings.some(({ points }) => points);

/** @param {Party} party @param {PartyRow[]} rows @param {string[]} [here] the guests on this device
 * @param {(row: PartyRow) => Child | Child[]} [control] */
export const ranking = (party, rows, here = [], control, isScored = hasScores(party)) =>
  h(
    "ol.ranking",
    { "aria-label": t(isScored ? "party.standings" : "party.everyone") },
    rows.map((row) => {
      const notes = [
        here.includes(row.player) && t(here.length > 1 ? "tag.this_device" : "tag.you"),
        row.finalist && t("party.finalist"),
        row.relaxed && party.status !== "over" && t("tag.relaxed"),
        row.missing && !row.forgotten && t("tag.away"),
        party.status !== "heat" && tieText(party, row),
      ].filter(Boolean);
      return h(
        "li",
        {
          key: row.player,
          "data-player": row.player,
          "data-you": here.includes(row.player),
          "data-finalist": row.finalist,
        },
        isScored && h("b.rank", null, row.place),
        face(row),
        h("span.who", null, h("bdi", null, row.name), notes.length > 0 && h("small", null, notes.join(" · "))),
        isScored && h("b.score", { role: "img", "aria-label": t("points", { count: row.points }) }, row.points),
        control?.(row),
      );
    }),
  );

/** Equals may share any place, so there are no steps. @param {Party} party */
function earlyWinners(party) {
  const rows = rowsOf(party, party.winners);
  return h(
    "ul.chips.winners",
    null,
    rows
      .slice(0, MOST_WINNERS)
      .map((row) => h("li", { key: row.player }, icon("crown"), face(row), h("bdi", null, row.name))),
    rows.length > MOST_WINNERS && h("li", { key: "+" }, t("party.more", { count: rows.length - MOST_WINNERS })),
  );
}

/** @param {Party} party */
export const winnersOf = (party) => party.winners.length > 0 && (party.early ? earlyWinners(party) : podium(party));

/** @param {Party} party */
const podium = ({ standings }) =>
  h(
    "ol.podium",
    { "aria-label": t("scores.podium") },
    standings
      .slice(0, 3)
      .map((row) =>
        h(
          "li",
          { key: row.player, "data-place": row.place },
          row.place === 1 && icon("crown"),
          face(row),
          h("span.names", null, h("bdi", null, row.name)),
          h("b.step", null, row.place),
        ),
      ),
  );

/** @param {Party} party */
export function breakClock({ next_at }) {
  if (!next_at) return null;

  return h("b.break-clock", { role: "timer" }, t("party.starts_in", { count: secondsTo(next_at) }));
}

/** The newest guests, who are named only until the start. @param {Party} party */
export const arrivals = ({ newest, guests, own }) =>
  newest.length > 0 &&
  h(
    "ul.chips.arrivals",
    { "aria-label": t("party.everyone") },
    newest.map((name) => h("li", { key: name, "data-you": name === own?.name }, h("bdi", null, name))),
    guests > newest.length && h("li", { key: "+" }, t("party.more", { count: guests - newest.length })),
  );

/** @param {Party} party */
export function namesById({ standings }) {
  return new Map(standings.map(({ player, name }) => [player, name]));
}

/** @param {Party} party @param {number} index */
export const tableName = ({ status }, index) =>
  status === "heat" || status === "break" ? t("party.table", { count: index + 1 }) : t("party.stage.final");
