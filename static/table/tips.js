// For someone who has never played: each tip once, when it first matters. It takes the place of the news.

import { recall, remember } from "../state/memory.js";
import { exposures, isMyTurn } from "../state/state.js";
import { t } from "../state/words.js";

/** @param {Game} game */
const playable = (game) =>
  isMyTurn(game) && game.phase === "play" && !game.pending ? game.legal.flatMap(({ card }) => card ?? []) : null;

/** The most pressing first. @type {Record<string, (game: Game, rules: Rules) => unknown>} */
const TIPS = {
  catch: (game) => exposures(game).some(({ seat }) => seat !== game.seat),
  uno: (game, rules) => rules.catch_cards && game.hand.length === 2 && playable(game)?.length,
  fits: (game) => game.top && playable(game)?.length,
  draw: (game) => playable(game)?.length === 0,
  wild: (game) => playable(game)?.some((card) => card.startsWith("wild")),
};

let showing = "";

/** A browser that has been used before needs none. */
export function planTips() {
  const { tips, name, tokens } = recall();
  if (!tips) remember({ tips: name || Object.keys(tokens).length ? [] : Object.keys(TIPS) });
}

/** @param {Game} game @param {Rules} rules */
export function tip(game, rules) {
  const unseen = recall().tips ?? [];
  if (!TIPS[showing]?.(game, rules)) {
    showing = unseen.find((name) => TIPS[name]?.(game, rules)) ?? "";
    if (showing) remember({ tips: unseen.filter((name) => name !== showing) });
  }
  return showing && t(`tip.${showing}`);
}
