// The line between the table and the hand: whose turn it is, and what has just happened.

import { h } from "../lib/dom.js";
import { sends } from "../room/connection.js";
import { hurryButton } from "../room/hurry.js";
import {
  isHere,
  isMyTurn,
  isShared,
  legalMove,
  may,
  me,
  playsAlone,
  reader,
  seated,
  secondsTo,
  timeLeft,
} from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, iconButton, mainButton, opens } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { briefName } from "../ui/names.js";
import { personOf, verdictText } from "../ui/outcome.js";
import { teamLetter } from "../ui/people.js";
import { askForHint, makeMove } from "./actions.js";
import { nearsLimit } from "./arena/seats.js";
import { shortcut } from "./buttons.js";
import { namesIn, news } from "./news.js";
import { ownAnimal } from "./own-seat.js";

const HURRY_SECONDS = 10;

/** On a shared device "your turn" would not say whose. @param {Room} room @param {Game} game */
export function headline(room, game) {
  const you = reader(state.view);
  if (game.turn === null) return verdictText(room, you);
  if (room.paused && room.party) return t("party.paused");
  if (room.paused === you?.id) return t("pause.by.you");
  if (room.paused) return t("pause.by", { name: briefName(room, personOf(room, room.paused).name) });
  const named = t("turn.theirs", { name: namesIn(room)[game.turn] });
  if (!isMyTurn(game)) return named;
  if (game.phase === "more") return t("turn.more");
  if (legalMove(game, "pass")) return t("turn.drawn");
  return state.view && isShared(state.view) ? named : t("turn.yours");
}

/** @param {number} until */
export function minutesAndSecondsTo(until) {
  const seconds = secondsTo(until);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {number} until */
export function roundClock(until) {
  const text = minutesAndSecondsTo(until);
  return h(
    "b.round-clock",
    { role: "timer", "aria-label": `${t("rule.round_minutes")}: ${text}` },
    icon("clock"),
    text,
  );
}

/** What the others see on my seat, and I would not: my team, and my cards against the limit.
 * @param {View} view @param {Game} game */
function standing(view, { seat, hand, out }) {
  const [team, count, limit] = [me(view)?.team, hand.length, view.room.rules.knockout_at];
  if (seat === null) return null;
  /** @param {string} label @param {Props} props @param {string} text */
  const fact = (label, props, text) => h("b", { role: "img", "aria-label": label, title: label, ...props }, text);
  const facts = [
    team != null && fact(t("tag.team", { name: teamLetter(team) }), { "data-team": team }, teamLetter(team)),
    limit > 0 &&
      !out.includes(seat) &&
      fact(t("table.limit", { count, limit }), { "data-full": nearsLimit(view.room, count) }, `${count}/${limit}`),
  ];
  return facts.some(Boolean) && h(".standing", null, facts);
}

/** @param {Game} game */
export function lastSeconds({ deadline }) {
  const count = deadline ? secondsTo(deadline) : Infinity;
  return count <= HURRY_SECONDS && h("b.hurry", { role: "timer" }, t("seconds", { count }));
}

/** @param {View} view @param {Game} game */
export const offersHint = (view, game) =>
  !me(view)?.stand_in && !view.room.paused && isMyTurn(game) && playsAlone(view) && !view.room.first_try && !state.hint;

/** It lies far from Draw and the draw pile, so that no second tap on those can pass. @param {Move} pass */
const passButton = (pass) =>
  h(
    "button.button.rest",
    { "data-hinted": state.hint?.move.type === "pass", ...shortcut("d"), onclick: () => makeMove(pass) },
    t("action.pass"),
  );

/** @param {View} view @param {Game} game */
export function status(view, game) {
  const { room } = view;
  const away = me(view)?.stand_in && game.seat !== null;
  const isAnyAway = away || seated(room).some(({ id, stand_in }) => stand_in && isHere(view, id));
  const pass = !room.paused && legalMove(game, "pass");

  return h(
    ".status",
    {
      "data-mine": isMyTurn(game) && !room.paused,
      "data-full": Boolean(pass),
      style: { "--left": timeLeft(room, game) },
    },
    ownAnimal(view, game),
    standing(view, game),
    h(
      "div",
      null,
      h("h1", { tabindex: -1 }, away && !room.paused ? t("turn.stand_in") : headline(room, game)),
      !pass && h("p", null, news(room)),
    ),
    me(view)?.poor_line && state.parts.poorLine?.ownMark(),
    lastSeconds(game),
    offersHint(view, game) && (pass ? iconButton("hint", t("hint"), askForHint) : button(t("hint"), askForHint)),
    !away && hurryButton(view, game.hurry_at, seated(room)[game.turn ?? -1]?.id),
    state.parts.party?.resumeButton(),
    room.paused && may(view, "resume")
      ? mainButton(t("pause.resume"), sends({ type: "resume" }))
      : isAnyAway
        ? button(t("turn.back"), sends({ type: "back" }))
        : !pass && iconButton("log", t("log.title"), opens({ name: "log" })),
    pass && passButton(pass),
  );
}
