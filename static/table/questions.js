// Questions about the table, for whoever cannot see it. They are buttons, so that they work in a screen reader's
// browse mode and on a phone. They show only while one has the focus.

import { h } from "../lib/dom.js";
import { relaxButton } from "../room/relaxed.js";
import { cardList, eventSentences, factText, handText, interrupt, turnText } from "../room/screen-reader.js";
import { isMyTurn, seated } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { listOf, refusalText, t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { teamLetter } from "../ui/people.js";
import { outText } from "./arena/seats.js";
import { headline } from "./status.js";

const LAST_CHANGES = 4;

/** @param {Room} room @param {Game} game @returns {Record<string, () => (string | false)[]>} */
const answers = (room, game) => ({
  hand: () => [game.hand.length ? handText(game) : state.view?.cover ? t("cover.first") : t("watch.watching")],
  fits() {
    if (state.view?.cover) return [t("cover.first")];
    const cards = [...new Set(game.legal.flatMap(({ card }) => card ?? []))];
    if (cards.length) return [t("said.fits", { cards: cardList(cards) })];
    return [isMyTurn(game) ? t("said.no_fit") : refusalText("not_your_turn")];
  },
  top: () => [
    headline(room, game),
    game.direction > 0 ? t("table.clockwise") : t("table.anticlockwise"),
    Boolean(game.pending) &&
      eventSentences({ type: "pending", seat: Number(game.turn), count: game.pending?.count }, room)[0],
    game.top && game.color ? turnText(game, "said.top") : t("table.no_top"),
  ],
  counts: () =>
    seated(room).map((player, seat) => {
      const team = player.team !== null && t("tag.team", { name: teamLetter(player.team) });
      return factText(
        player,
        listOf([outText(game, seat) || t("cards", { count: game.counts[seat] }), team || []].flat()),
      );
    }),
  scores: () =>
    seated(room).map((player) =>
      factText(player, t(room.terms.scoring === "wins" ? "rounds_won" : "points", { count: player.score })),
    ),
  moves() {
    const versions = [...new Set(state.log.map(({ version }) => version))].slice(-LAST_CHANGES);
    const events = state.log.filter(({ version }) => versions.includes(version)).slice(-3 * LAST_CHANGES);
    return events.flatMap(({ event }) => eventSentences(event, room));
  },
});

/** @param {View} view @param {Game} game */
export function questions(view, game) {
  const [{ room }, position] = [view, `${view.version} ${game.seat}`];
  /** @param {[string, () => (string | false)[]]} question @param {number} index */
  function ask([name, answer], index) {
    function tell() {
      const sentences = answer().flatMap((sentence) => sentence || []);
      interrupt(sentences);
      set({ answer: { position, sentences } });
    }
    return button(t(`ask.${name}`), tell, undefined, {
      "data-at-once": true,
      "data-key": index + 1,
      "aria-keyshortcuts": `Alt+Shift+${index + 1}`,
    });
  }
  return h(
    "section.asking",
    { "aria-label": t("ask.title") },
    h("h2", null, t("ask.title")),
    h(".buttons", null, Object.entries(answers(room, game)).map(ask), relaxButton(view)),
    state.answer.position === position && state.answer.sentences.map((sentence) => h("p", null, sentence)),
  );
}
