// My cards, in overlapping rows. Each can be read, and a hand too large for that scrolls sideways.

import { find, h, rem } from "../lib/dom.js";
import { draggable, keepFromScrolling } from "../lib/drag.js";
import { inOrder, moveCard, noteTap, orderOf, placeOfPlayed } from "../room/hand-order.js";
import { isMyTurn } from "../store/queries.js";
import { recall } from "../store/storage.js";
import { state } from "../store/store.js";
import { cardName, faceOf, t } from "../store/words.js";
import { card } from "../ui/cards.js";
import { tapCard } from "./actions.js";
import { layOut } from "./hand-layout.js";
import { reflows } from "./reflow.js";

const LARGE = 1.6;
const ANY_HEIGHT = 9000; // the page scrolls
const HAND_MARGIN = 12; // so near to the hand, a card counts as put back
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let revealed = "";
let wasArranged = false; // the hand then stays where the card was put

/** In sixteenths of the root's font size, which is how the table grows and shrinks with the screen. */
function space() {
  const unit = rem() / 16;
  const across = find(".dock")?.clientWidth ?? innerWidth;
  if (reflows()) {
    const scale = recall().largeCards ? Math.min(LARGE, across / unit / 130) : 1;
    return { unit: unit * scale, width: (across / unit - 20) / scale, height: ANY_HEIGHT };
  }
  const tall = (find(".table")?.clientHeight ?? innerHeight) / unit;
  const beside = matchMedia("(max-height: 520px) and (orientation: landscape)").matches;
  const height = beside ? tall - 232 : Math.max(114, Math.min(tall * 0.36, tall - 446));
  return { unit, width: across / unit - 20, height };
}

/** @param {DOMRect} one @param {DOMRect} other */
const sharedArea = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

/** What a drag meant. Unless it is flicked, a card that is let go on the hand is a change of mind.
 * @param {import("../lib/drag.js").Drop} way @param {HTMLElement} element @returns {"play" | "move" | ""} */
function meaningOf({ path, y, speed }, element) {
  const [hand, pile, held] = [element.parentElement, find(".discard"), element].map((one) =>
    one?.getBoundingClientRect(),
  );
  if (!hand || !pile || !held) return "";
  const isBeside = (/** @type {number} */ x) => x < hand.left - HAND_MARGIN || x > hand.right + HAND_MARGIN;
  const overHand = path.map((point) => point.y > hand.top - HAND_MARGIN && !isBeside(point.x));
  if (overHand[path.length - 1]) return overHand.every(Boolean) ? "move" : "";
  if (speed < -0.5 && y < 0) return "play";
  const [onPile, onHand] = [sharedArea(held, pile), sharedArea(held, hand)];
  return onPile > onHand || (!onHand && y < -element.offsetWidth) ? "play" : "";
}

/** @param {Game} game */
function cardsOf(game) {
  const { hand } = game;
  const played = state.sent?.card ? placeOfPlayed(game, state.sent.card) : -1;
  const held = inOrder(game).map((index, place) => {
    const name = hand[index];
    const drawn = game.phase === "drawn" && isMyTurn(game) && index === hand.length - 1;
    const fits = game.legal.some((move) => move.card === name) && (game.phase !== "drawn" || drawn);
    // The key counts copies from the newest, since of two alike the older one is played.
    const key = `${name} ${hand.slice(index).filter((other) => other === name).length}`;
    return { name, key, place, drawn, fits, isNew: index >= hand.length - state.newCards };
  });
  return held.filter(({ place }) => place !== played);
}

/** @param {Game} game */
export function hand(game) {
  const cards = cardsOf(game);
  const { unit, width, height } = space();
  const { size, rows, needed, places, scrolls } = layOut(
    cards.map(({ fits }) => fits),
    width,
    height,
  );
  const marks = !recall().unmarked && !state.sent;
  const fitting = marks ? cards.find(({ fits }) => fits) : null;
  const hinted = cards.find(({ name, fits }) => fits && name === state.hint?.move.card);
  const wanted = hinted ?? fitting ?? cards.find(({ isNew }) => isNew);
  const [colors, isByColor] = [cards.map(({ name }) => faceOf(name).color), orderOf(game) === "color"];
  const px = (/** @type {number} */ length) => `${Math.round(length * unit * 10) / 10}px`;

  /** A screen reader steps from heading to heading, and so from colour to colour. @param {number} index */
  function headingBefore(index) {
    const color = colors[index];
    if (!isByColor || color === colors[index - 1]) return null;
    const count = colors.filter((other) => other === color).length;
    return h("h2.unseen", { key: color }, t("table.group", { color: t(`color.${color}`), count }));
  }

  /** @param {number} x @param {number} y */
  function placeNear(x, y) {
    const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
    return cards[distances.indexOf(Math.min(...distances))].place;
  }

  return h(
    ".hand",
    {
      role: "toolbar", // in one, a screen reader hands keys to the page
      "aria-label": t("table.hand", { count: cards.length }),
      "data-seat": game.seat,
      "data-fanned": rows === 1 && !scrolls,
      "data-scrolls": scrolls,
      "data-last": cards.length === 1,
      style: { "--w": px(size), "--height": px(needed) },
    },
    cards.flatMap((one, index) => {
      const { name, key, place, fits, drawn, isNew } = one;
      const [x, y] = places[index];
      const label = isNew ? t("table.new", { card: cardName(name) }) : cardName(name);
      /** @param {Element} element */
      function play(element) {
        noteTap(place);
        tapCard(game, name, element);
      }
      const held = h(
        "button.held",
        {
          key,
          means: `${name} ${x} ${y}`,
          "aria-label": marks && fits ? t("table.playable", { card: label }) : label,
          "data-card": name,
          "data-fits": !marks ? null : fits ? "yes" : isMyTurn(game) && game.phase !== "color" ? "no" : null,
          "data-drawn": drawn,
          "data-new": isNew,
          "data-hinted": one === hinted,
          "data-wanted": one === wanted,
          "data-focus": one === (fitting ?? cards[0]),
          style: { "--x": px(x), "--y": px(y), "--bend": x / width },
          onclick: (/** @type {{currentTarget: Element}} */ event) => play(event.currentTarget),
          onpointerdown: draggable((way, element) => {
            const meant = meaningOf(way, element);
            if (meant === "play") play(element);
            // The place was taken when the drag began, so it holds only if the hand is still the same.
            else if (meant && `${state.view?.game?.hand}` === `${game.hand}`) {
              wasArranged = true;
              moveCard(game, place, placeNear(x + way.x / unit, y + way.y / unit));
            }
          }),
          ontouchmove: keepFromScrolling,
          onkeydown(/** @type {KeyboardEvent} */ event) {
            if (!event.shiftKey || !STEPS[event.key]) return;
            event.stopPropagation();
            moveCard(game, place, place + STEPS[event.key]);
          },
        },
        h("span", null, card(name, game.side)),
      );
      return [headingBefore(index), held];
    }),
  );
}

/** Called after each drawing: a hand that scrolls goes once to a card that is hinted, fits or is new. */
export function revealCard() {
  const wanted = find("[data-scrolls] > [data-wanted]");
  const hand = wanted?.parentElement;
  const place = `${wanted?.dataset.card} ${wanted?.style.getPropertyValue("--x")}`;
  if (hand && place !== revealed && !wasArranged) {
    const left = wanted.offsetLeft + Number.parseFloat(wanted.style.getPropertyValue("--x"));
    const isInView = left >= hand.scrollLeft && left + wanted.offsetWidth <= hand.scrollLeft + hand.clientWidth;
    if (!isInView) hand.scrollLeft = left - wanted.offsetWidth;
  }
  revealed = place;
  wasArranged = false;
}
