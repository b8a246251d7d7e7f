// The middle of the table: both piles, the colour in play, the direction and a pending penalty.

import { h } from "../../lib/dom.js";
import { draggable } from "../../lib/drag.js";
import { legalMove } from "../../store/queries.js";
import { state } from "../../store/store.js";
import { cardName, t } from "../../store/words.js";
import { card, otherSide } from "../../ui/cards.js";
import { icon, shape } from "../../ui/icons.js";
import { draw } from "../actions.js";
import { newestPlay } from "../news.js";

/** @param {TableView} table */
export const colorInPlay = ({ color }) =>
  color &&
  h(
    "span.pill.color",
    { "data-color": color, role: "img", "aria-label": t("table.color", { color: t(`color.${color}`) }) },
    shape(color),
    t(`color.${color}`),
  );

/** The card under the top one, as far as this page saw it played. @param {Game} game */
function underneath(game) {
  if (state.sent?.card) return game.top;
  const shown = state.log.filter(({ event }) => event.card || event.type === "dealt").map(({ event }) => event);
  const [under, top] = shown.slice(-2);
  return top?.type === "played" && top.card === game.top ? under.card : null;
}

/** @param {Game} game */
export function piles(game) {
  const top = state.sent?.card ?? game.top;
  const under = underneath(game);
  const { play, count } = newestPlay();
  const canDraw = Boolean(legalMove(game, "draw"));
  const isMine = game.seat !== null && game.phase !== "drawn";
  const stock = [
    t("table.stock", { count: game.draw_count }),
    game.draw_back && t("table.stock.back", { card: cardName(game.draw_back) }),
  ];
  return h(
    ".piles",
    null,
    h(
      game.seat === null ? "span.stock" : "button.stock",
      {
        role: game.seat === null && "img",
        "aria-label": stock.filter(Boolean).join(" "),
        means: `${canDraw} ${game.pending?.count}`,
        "data-ready": canDraw,
        "data-taken": state.sent?.type === "draw",
        "data-empty": !game.draw_count,
        onclick: isMine ? () => draw(game) : null,
        onpointerdown: isMine && canDraw ? draggable(({ x, y }) => Math.max(x, y) > 30 && draw(game)) : null,
      },
      h("span", null, card(game.draw_back, otherSide(game.draw_back ? game.side : "dark"))),
    ),
    h(
      "span.discard",
      {
        role: "img",
        "aria-label": top ? t("table.top", { card: cardName(top) }) : t("table.no_top"),
        "data-card": top,
      },
      h("span.under", null, under && card(under, game.side)),
      h("span.top", null, top && card(top, game.side)),
    ),
    count > 1 && play.card === top && h("b.run-count", { "aria-hidden": true }, `×${count}`),
    game.pending &&
      h(
        "span.penalty",
        {
          role: "img",
          "aria-label": penaltyText(game.pending),
          style: { "--weight": Math.min(game.pending.count, 16) },
        },
        h("b", { translate: "no" }, `+${game.pending.count || "?"}`),
      ),
    h(
      ".facts",
      null,
      colorInPlay(game),
      h(
        "span.pill.direction",
        {
          role: "img",
          "data-direction": game.direction,
          "aria-label": game.direction > 0 ? t("table.clockwise") : t("table.anticlockwise"),
        },
        icon("turn"),
      ),
    ),
  );
}

/** @param {{count: number}} pending */
export const penaltyText = ({ count }) => (count ? t("action.take", { count }) : t("action.take_color"));
