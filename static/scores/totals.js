// How the evening or the game stands, in one row under a result. It opens the sheet that has everyone.

import { h } from "../lib/dom.js";
import { playerOf } from "../store/queries.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";
import { boxedName } from "../ui/names.js";
import { goalText } from "../ui/outcome.js";
import { avatar, tally } from "../ui/people.js";
import { openDetails } from "./details.js";
import { othersHere, runningTotals } from "./podium.js";

const MOST_COLUMNS = 5;

/** The leaders and I, and newcomers if there is room. @param {View} view */
export function totals({ room, you }) {
  const counted = runningTotals(room);
  /** @type {(Pick<Player, "id" | "name" | "avatar"> & {total?: number, won?: number})[]} */
  const all = [...counted, ...othersHere(room, counted)];
  const leaders = MOST_COLUMNS - Number(all.findIndex(({ id }) => id === you) >= MOST_COLUMNS);
  const shown = all.filter(({ id }, index) => index < leaders || id === you);
  const title = room.tally.length ? t("fame.tonight") : goalText(room.terms);
  /** @param {(typeof all)[0]} one */
  const column = (one) =>
    h(
      "span",
      { key: one.id, "data-player": one.id },
      h(
        "span.figures",
        null,
        playerOf(room, one.id)?.ready && h("span.ready", { role: "img", "aria-label": t("tag.ready") }, icon("check")),
        avatar(one),
        tally({ wins: one.won ?? 0 }),
      ),
      boxedName("totals", one, all),
      room.terms.scoring !== "survivor" && h("span.points", null, one.total ?? "–"),
    );
  return h(
    "button.totals",
    { means: "totals", onclick: openDetails },
    h("small", null, h("b", null, title), h("span", null, t("scores.details"), icon("next"))),
    h("span.columns", null, shown.map(column), all.length > shown.length && h("span.unshown", null, "…")),
  );
}
