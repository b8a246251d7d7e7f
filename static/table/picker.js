// What a card asks for: whether others go with it, then a colour, then a seat. Nothing is asked that has one answer.

import { h } from "../lib/dom.js";
import { seated, timeLeft } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { cardName, faceOf, t } from "../store/words.js";
import { card } from "../ui/cards.js";
import { button } from "../ui/controls.js";
import { shape } from "../ui/icons.js";
import { boxedName } from "../ui/names.js";
import { avatar } from "../ui/people.js";
import { askForHint, choose, makeMove } from "./actions.js";
import { ownFace } from "./own-seat.js";
import { reflows } from "./reflow.js";
import { lastSeconds, offersHint } from "./status.js";

const IN_A_ROW = 3; // runs or rivals, on the narrowest phone

/** A table that flows down the page may have scrolled away. A press must not move what is under it.
 * @param {{target: Element}} event */
function reveal({ target }) {
  if (reflows() && !target.matches(":active")) target.closest(".picker")?.scrollIntoView({ block: "nearest" });
}

/** @param {() => void} onclick @param {Props} props @param {Children} content */
const option = (onclick, props, ...content) =>
  h("button.option", { "data-focus": true, onclick, onfocus: reveal, ...props }, ...content);

/** @param {Move[]} ways @param {Move} more @param {Game} game */
function runs(ways, more, game) {
  const first = more.card ?? "";
  const others = game.hand.filter((name) => faceOf(name).rank === faceOf(first).rank);
  others.splice(others.indexOf(first), 1);
  /** @param {string[]} names */
  const pile = (names) =>
    h(
      "span.run",
      null,
      names.slice(-4).map((name) => card(name, game.side)),
    );
  /** @param {string} last */
  function endingOn(last) {
    const run = [...others.filter((_, index) => index !== others.indexOf(last)), last];
    const label = t("pick.all", { count: run.length + 1, card: cardName(last) });
    return option(
      () => makeMove(more, run),
      { key: last, "aria-label": label },
      pile([first, ...run]),
      `×${run.length + 1}`,
    );
  }
  return [
    option(() => choose(ways.filter((way) => !way.more)), {}, pile([first]), t("pick.one")),
    ...[...new Set(others)].map(endingOn),
    ...(others.length > 1 ? [option(() => makeMove(more), { key: "some" }, t("pick.some"))] : []),
  ];
}

/** @param {Move[]} ways @param {Room} room @param {Game} game @returns {[string, VNode[]]} */
function question(ways, room, game) {
  const hint = state.hint?.move;
  const more = ways.find((way) => way.more);
  if (more) return [t("pick.run"), runs(ways, more, game)];
  const colors = [...new Set(ways.map((way) => way.color ?? ""))];
  /** @param {string} color */
  const colorOption = (color) =>
    option(
      () => choose(ways.filter((way) => way.color === color)),
      { key: color, "data-color": color, "data-hinted": hint?.color === color },
      shape(color),
      t(`color.${color}`),
    );
  /** @param {Move} way */
  function seatOption(way) {
    const player = seated(room)[Number(way.target)];
    const props = { key: player.id, "data-target": true, "data-hinted": hint?.target === way.target };
    return option(
      () => makeMove(way),
      props,
      avatar(player),
      boxedName("targets", player, seated(room)),
      h("b", null, game.counts[Number(way.target)]),
    );
  }
  const title = game.top === "wild-roulette" && ways[0].type === "color" ? t("pick.roulette") : t("pick.color");
  return colors.length > 1 ? [title, colors.map(colorOption)] : [t("pick.target"), ways.map(seatOption)];
}

/** It stands in for the status line, and so shows the turn's clock. @param {View} view @param {Game} game */
export function picker(view, game) {
  const { room } = view;
  const ways = state.choices ?? game.legal.filter((move) => move.type === "color");
  if (!ways.length || state.sent || room.paused) return null;
  const [title, options] = question(ways, room, game);
  const isOfColors = options.some((one) => one.props["data-color"]);
  return h(
    ".picker",
    {
      key: title,
      role: "dialog",
      "aria-label": title,
      "data-many": !isOfColors && options.length > IN_A_ROW,
      style: { "--left": timeLeft(room, game) },
    },
    h(".options", { role: "toolbar", "data-colors": isOfColors }, options),
    h(
      ".question",
      null,
      ownFace(view, game),
      h("h1", { tabindex: -1 }, title),
      lastSeconds(game),
      state.choices
        ? button(t("cancel"), () => set({ choices: null }))
        : offersHint(view, game) && button(t("hint"), askForHint),
    ),
  );
}
