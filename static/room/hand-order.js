// The order of my hand: by colour, by number, or as I have dragged it. An order made by hand lasts for its round.

import { recall, remember, without } from "../store/storage.js";
import { cardName, faceOf, listOf, t } from "../store/words.js";
import { byFace } from "../ui/cards.js";
import { interrupt } from "./screen-reader.js";

export const ORDERS = ["color", "number", "own"];
const KEPT_HANDS = 10;

/** The place of the card that was tapped last, since of two alike it is that one that goes. */
let tappedAt = -1;

/** Numbers, then actions, then wilds. @param {string} a @param {string} b */
function byRank(a, b) {
  const [one, other] = [a, b].map((name) => `${Number(name.startsWith("wild"))}${faceOf(name).rank}`);
  return Number(one > other) - Number(one < other) || byFace(a, b);
}

/** @param {Game} game */
const keyOf = ({ commit, seat }) => `${commit.slice(0, 12)} ${seat}`;

/** @param {Game | null} game */
export const orderOf = (game) => (game && recall().arranged[keyOf(game)] ? "own" : recall().order);

/** The hand from left to right, as indexes into it. Cards without a place of their own come last. @param {Game} game */
export function inOrder(game) {
  const { hand } = game;
  const { order, arranged } = recall();
  const compare = order === "number" ? byRank : byFace;
  const rest = [...hand.keys()].sort((a, b) => compare(hand[a], hand[b]) || a - b);
  const placed = (arranged[keyOf(game)] ?? []).flatMap((name) => {
    const at = rest.findIndex((index) => hand[index] === name);
    return at < 0 ? [] : rest.splice(at, 1);
  });
  return [...placed, ...rest];
}

/** @param {Game} game @param {number[]} indexes */
function arrange(game, indexes) {
  const others = Object.entries(without(recall().arranged, keyOf(game))).slice(1 - KEPT_HANDS);
  remember({ arranged: { ...Object.fromEntries(others), [keyOf(game)]: indexes.map((index) => game.hand[index]) } });
}

/** @param {Game} game @param {number} from @param {number} to places in the order shown */
export function moveCard(game, from, to) {
  if (from === to || to < 0) return;
  const indexes = inOrder(game);
  indexes.splice(to, 0, ...indexes.splice(from, 1));
  const cards = listOf(indexes.map((index) => cardName(game.hand[index])));
  interrupt([t("said.hand", { count: indexes.length, cards })]);
  arrange(game, indexes);
}

/** @param {string} order one of ORDERS @param {Game | null} game */
export function chooseOrder(order, game) {
  if (game && order === "own") arrange(game, inOrder(game));
  remember(order === "own" ? { order } : { order, arranged: {} });
}

/** @param {number} place */
export function noteTap(place) {
  tappedAt = place;
}

/** Where a card that is played leaves from. @param {Game} game @param {string | undefined} card */
export function placeOfPlayed(game, card) {
  const names = inOrder(game).map((index) => game.hand[index]);
  return names[tappedAt] === card && orderOf(game) === "own" ? tappedAt : names.indexOf(card ?? "");
}

/** Keeps an order made by hand in step with the hand. @param {Game} game @param {Game | null | undefined} before */
export function followOrder(game, before) {
  if (orderOf(game) !== "own" || !game.hand.length || `${game.hand}` === `${before?.hand}`) return;
  if (before?.commit === game.commit && game.hand.length === before.hand.length - 1) {
    const copies = (/** @type {Game} */ { hand }, /** @type {string} */ name) =>
      hand.filter((one) => one === name).length;
    const gone = placeOfPlayed(
      before,
      before.hand.find((name) => copies(game, name) < copies(before, name)),
    );
    arrange(
      before,
      inOrder(before).filter((_, place) => place !== gone),
    );
  }
  arrange(game, inOrder(game));
}
