// For someone who has never played: each tip once, when it first matters. What a tip offers is a legal move.

import { find, h } from "../lib/dom.js";
import { catchable, isAwaited, legalMove, me } from "../store/queries.js";
import { recall, remember } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { cardName, faceOf, t } from "../store/words.js";
import { nearsLimit } from "./arena/seats.js";

/** Each tip that is true now, with its card if it is about one. The most pressing is first.
 * @param {View} view @returns {Record<string, string | boolean | undefined>} */
function trueTips(view) {
  const { rules } = view.room;
  const { game } = view;
  if (game?.seat == null) return {};
  const { hand, phase, pending } = game;
  const moves = isAwaited(view) ? game.legal : [];
  const canDraw = isAwaited(view) && Boolean(legalMove(game, "draw"));
  /** A last card ends the round, so what it would do is no tip. @param {(move: Move, rank: string) => unknown} test */
  const cardThat = (test) =>
    hand.length > 1 && moves.find((move) => move.card && !move.more && test(move, faceOf(move.card).rank))?.card;
  const isPlain = phase === "play" && !pending;
  /** @param {Move} move @param {string} rank */
  const keepsOtherCard = ({ target }, rank) =>
    target === undefined && !["shuffle", "discardall"].includes(rank) && !(rank === "0" && rules.seven_zero);
  const mustCall = rules.catch_cards > 0 && hand.length === 2 && !me(view)?.relaxed && !state.armed;
  const isKnockedOut = game.knocked?.some((seat) => seat === game.seat);
  return {
    catch: Boolean(catchable(view.room, game)),
    uno: mustCall && cardThat(keepsOtherCard),
    out: isKnockedOut,
    stack: Boolean(pending) && canDraw && cardThat(() => true),
    fits: isPlain && Boolean(game.top) && cardThat(({ card }) => !card?.startsWith("wild")),
    draw: isPlain && canDraw && !moves.some(({ card }) => card),
    wild: !pending && cardThat(({ color }) => color),
    roulette: cardThat((_, rank) => rank === "roulette"),
    flip: cardThat((_, rank) => rank === "flip"),
    seven: cardThat(({ target }, rank) => rank === "7" && target !== undefined),
    zero: Boolean(rules.seven_zero) && cardThat((_, rank) => rank === "0"),
    limit: game.turn !== null && nearsLimit(view.room, hand.length),
  };
}

const ALL = "catch uno out stack fits draw wild roulette flip seven zero limit".split(" ");

/** A browser that has been used before needs none. */
export function planTips() {
  const { tips, name, tokens } = recall();
  if (!tips) remember({ tips: name || Object.keys(tokens).length ? [] : ALL });
}

/** The tip that is shown stays while it is true. @param {View} view */
export function tip(view) {
  const [unseen, tips] = [recall().tips ?? [], trueTips(view)];
  const name = tips[state.tip] ? state.tip : Object.keys(tips).find((one) => tips[one] && unseen.includes(one));
  const card = name && tips[name];
  if (!card) return null;
  const text = t(`tip.${name}`, { card: card !== true && cardName(card), count: view.room.rules.knockout_at });
  return h("p.advice", { "data-tip": name }, text);
}

/** Called after each drawing: a tip that has appeared is used up. */
export function noteTip() {
  const shown = find("[data-tip]")?.dataset.tip;
  if (shown && shown !== state.tip) {
    set({ tip: shown });
    remember({ tips: recall().tips?.filter((name) => name !== shown) });
  } else if (state.tip && state.view && !trueTips(state.view)[state.tip]) set({ tip: "" });
}
