// My cards, sorted, in overlapping rows. All of them are always in view.

import { byFace, card } from "../art/cards.js";
import { find, h } from "../base/dom.js";
import { draggable } from "../base/drag.js";
import { tapCard } from "../flow/moves.js";
import { recall } from "../state/memory.js";
import { isMyTurn, state } from "../state/state.js";
import { cardName, t } from "../state/words.js";
import { layOut } from "./layout.js";

/** In sixteenths of the root's font size, which is how the table grows and shrinks with the screen. */
function space() {
  const unit = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const tall = (find(".table")?.clientHeight ?? innerHeight) / unit;
  const beside = matchMedia("(max-height: 520px) and (orientation: landscape)").matches;
  const height = beside ? tall - 196 : Math.max(110, Math.min(tall * 0.36, tall - 408));
  return { unit, width: (find(".dock")?.clientWidth ?? innerWidth) / unit - 20, height };
}

/** @param {Game} game */
export function hand(game) {
  // The key counts copies from the newest, since of two alike the older one is played.
  const held = game.hand.map((name, index) => {
    const drawn = game.phase === "drawn" && isMyTurn(game) && index === game.hand.length - 1;
    const fits = game.legal.some((move) => move.card === name) && (game.phase !== "drawn" || drawn);
    const key = `${name} ${game.hand.slice(index).filter((other) => other === name).length}`;
    return { name, key, drawn, fits, wide: fits || index === game.hand.length - 1 };
  });
  const played = held.find(({ name }) => name === state.sent?.card);
  const cards = held.filter((one) => one !== played).sort((a, b) => byFace(a.name, b.name));
  const { unit, width, height } = space();
  const { size, rows, needed, places } = layOut(
    cards.map(({ wide }) => wide),
    width,
    height,
  );
  const marks = !recall().unmarked && !state.sent;
  const first = (marks && cards.find(({ fits }) => fits)) || cards[0];
  const hinted = cards.find(({ name, fits }) => fits && name === state.hint?.move.card);
  const px = (/** @type {number} */ length) => `${Math.round(length * unit * 10) / 10}px`;

  return h(
    ".hand",
    {
      role: "group",
      "aria-label": t("table.hand", { count: cards.length }),
      "data-seat": game.seat,
      "data-fanned": rows === 1,
      "data-last": cards.length === 1,
      style: { "--w": px(size), "--height": px(needed) },
    },
    cards.map((one, index) => {
      const { name, key, fits, drawn } = one;
      const [x, y] = places[index];
      const throwIt = draggable((way, element) => {
        const pile = find(".discard")?.getBoundingClientRect();
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const onPile = pile && left < pile.right && right > pile.left && top < pile.bottom && bottom > pile.top;
        if (onPile || way.y < -size * unit || (way.speed < -0.5 && way.y < 0)) tapCard(game, name, element);
      });
      return h(
        "button.held",
        {
          key,
          means: `${name} ${x} ${y}`,
          "aria-label": marks && fits ? t("table.playable", { card: cardName(name) }) : cardName(name),
          "data-card": name,
          "data-fits": !marks ? null : fits ? "yes" : isMyTurn(game) && game.phase !== "color" ? "no" : null,
          "data-drawn": drawn,
          "data-hinted": one === hinted,
          "data-focus": one === first,
          style: { "--x": px(x), "--y": px(y), "--bend": x / width },
          onclick: (/** @type {{currentTarget: Element}} */ event) => tapCard(game, name, event.currentTarget),
          onpointerdown: throwIt,
        },
        h("span", null, card(name, game.side)),
      );
    }),
  );
}
