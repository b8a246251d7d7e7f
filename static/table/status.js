// The line between the table and the hand: whose turn it is, and what has just happened.

import { picture } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../base/dom.js";
import { askForHint } from "../flow/moves.js";
import { sends } from "../flow/room.js";
import { button, iconButton, opens } from "../parts/controls.js";
import { verdictText } from "../parts/outcome.js";
import { isMyTurn, me, playerOf, playsAlone, seated, secondsTo, share, state } from "../state/state.js";
import { adviceText, eventText, t } from "../state/words.js";
import { tip } from "./tips.js";

const HURRY_SECONDS = 10;
const NEWS_LETTERS = 64;
const NOTED_MS = 6000;

/** @param {Room} room */
const namesIn = (room) => seated(room).map((player) => player.name);

/** @param {Room} room @param {Game} game */
export function headline(room, game) {
  if (game.turn === null) return verdictText(room);
  if (room.paused) return t("pause.by", { name: playerOf(room, room.paused)?.name ?? "…" });
  if (!isMyTurn(game)) return t("turn.theirs", { name: seated(room)[game.turn].name });
  if (game.phase === "more") return t("turn.more");
  return game.phase === "drawn" && game.legal.some(({ type }) => type === "pass") ? t("turn.drawn") : t("turn.yours");
}

/** The newest change in whole sentences, as many as there is room for. @param {Room} room */
export function news(room) {
  const newest = state.log[state.log.length - 1];
  const [before, last = ""] = [null, ...state.log.filter(({ version }) => version === newest.version)]
    .slice(-2)
    .map((entry) => (entry ? eventText(entry.event, namesIn(room)) : ""));
  return before.length + last.length <= NEWS_LETTERS ? `${before} ${last}`.trim() : last;
}

/** What takes longer to read than the next move leaves: a challenge's verdict, or a roulette's cards.
 * @param {Room} room @param {Game} game */
export function lastingNews(room, game) {
  const { event } =
    state.log.filter(({ at, event }) => Date.now() - at < NOTED_MS && (event.cards || "bluff" in event)).pop() ?? {};
  const cards = event?.cards?.map((name) => picture(name, game.side));
  return (
    event && h(".lasting", null, h("b", null, eventText(event, namesIn(room))), cards && h("span.drawn", null, cards))
  );
}

/** @param {number} until */
export function roundClock(until) {
  const seconds = secondsTo(until);
  const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return h(
    "b.round-clock",
    { role: "timer", "aria-label": `${t("rule.round_minutes")}: ${text}` },
    icon("clock"),
    text,
  );
}

/** @param {View} view @param {Game} game */
export function status(view, game) {
  const { room } = view;
  const seconds = game.deadline ? secondsTo(game.deadline) : Infinity;
  const advice = state.hint ? adviceText(state.hint, namesIn(room)) : game.seat !== null && tip(game, room.rules);
  const away = me(view)?.stand_in && game.seat !== null;
  return h(
    ".status",
    {
      "data-mine": isMyTurn(game) && !room.paused,
      style: { "--left": game.deadline ? share(game.deadline, room.rules.turn_seconds * 1000) : 1 },
    },
    h(
      "div",
      null,
      h("h1", { tabindex: -1 }, away && !room.paused ? t("turn.stand_in") : headline(room, game)),
      advice ? h("p.advice", { role: "status", "data-tip": !state.hint }, advice) : h("p", null, news(room)),
    ),
    seconds <= HURRY_SECONDS && h("b.hurry", { role: "timer" }, t("seconds", { count: seconds })),
    !away && isMyTurn(game) && playsAlone(view) && !state.hint && button(t("hint"), askForHint),
    away ? button(t("turn.back"), sends({ type: "back" })) : iconButton("log", t("log.title"), opens({ name: "log" })),
  );
}
