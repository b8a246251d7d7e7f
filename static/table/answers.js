// The answers to the questions of questions.js.

import { cardList, eventSentences, factText, handText, interrupt, turnText } from "../room/screen-reader.js";
import { isMyTurn, seated } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { listOf, refusalText, t } from "../store/words.js";
import { teamLetter } from "../ui/people.js";
import { outText } from "./arena/seats.js";
import { position } from "./questions.js";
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

/** @param {string} question */
export function answer(question) {
  const { room, game } = state.view ?? {};
  if (!room || !game) return;
  const sentences = answers(room, game)
    [question]()
    .flatMap((sentence) => sentence || []);
  interrupt(sentences);
  set({ answer: { position: position(game), sentences } });
}
