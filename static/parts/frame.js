// The bars at the top and at the bottom of the screens in a room.

import { h } from "../base/dom.js";
import { sends } from "../flow/room.js";
import { go } from "../flow/route.js";
import { recall } from "../state/memory.js";
import { catalogue } from "../state/rules.js";
import { isHost, me, playerOf, secondsTo, set, state, whyClosed } from "../state/state.js";
import { refusalText, t } from "../state/words.js";
import { button, iconButton, mainButton, opens } from "./controls.js";

/** @param {Room} room */
export const gameAndRound = ({ match, terms }) =>
  terms.round > 0 && t("table.game_round", { game: match.number, count: terms.round });

/** @param {View} view */
export function bar({ room, you }) {
  const { chatMuted } = recall();
  return h(
    "header.bar",
    { inert: Boolean(state.sheet) },
    iconButton("menu", t("menu.title"), opens({ name: "menu" })),
    h("p", null, h("b", { dir: "auto" }, room.title || room.code), h("small", null, gameAndRound(room))),
    you && room.status === "playing" && !room.paused && iconButton("pause", t("pause.pause"), sends({ type: "pause" })),
    iconButton("rules", t("rules.title"), opens({ name: "rules" })),
    iconButton(
      chatMuted ? "muted" : "talk",
      chatMuted ? t("talk.muted") : t("talk.title"),
      opens({ name: "talk" }),
      state.unread > 0 && h("span.dot"),
    ),
  );
}

/** @param {Room} room */
export const takeSeat = (room) =>
  whyClosed(room)
    ? h("p", null, refusalText(whyClosed(room)))
    : mainButton(t("watch.take_seat"), () => go(`/r/${room.code}`, true));

/** What the next deal means for the game, where that is not plain. @param {Room} room */
function nextDealText({ next, match, terms, rules }) {
  if (!next) return "";
  if (next.obstacle)
    return t(`obstacle.${next.obstacle}`, { count: Math.floor(catalogue.numbers.most_dealt / next.players.length) });
  const sameTerms = rules.scoring === terms.scoring && rules.target_score === terms.target;
  if (!terms.round || (sameTerms && (match.winners.length || !next.new_match))) return "";
  return next.keeps_totals ? t("next.goes_on") : t("next.new_game");
}

/** @param {View} view */
export const countdown = (view) =>
  view.room.next?.at &&
  h(
    ".countdown-bar",
    null,
    h("b", { role: "timer" }, t("next.countdown", { count: secondsTo(view.room.next.at) })),
    isHost(view) && button(t("next.stop"), sends({ type: "stop_countdown" })),
  );

/** @param {View} view @param {Child} [beside] */
export function startBar(view, beside) {
  const { room } = view;
  const ready = me(view)?.ready;
  const label = !room.terms.round ? "lobby.start" : room.next?.new_match ? "scores.again" : "scores.next";
  const waits = !isHost(view) && !room.next?.at && t("lobby.waiting", { name: playerOf(room, room.host)?.name ?? "" });
  const note = nextDealText(room) || waits;
  return h(
    ".start",
    null,
    note && h("p.note", { role: "status" }, note),
    countdown(view),
    room.paused && view.you && button(t("pause.resume"), sends({ type: "resume" }), "play"),
    beside,
    !view.you
      ? takeSeat(room)
      : isHost(view)
        ? mainButton(t(label), sends({ type: "start" }))
        : mainButton(ready ? t("next.not_ready") : t("next.ready"), sends({ type: "ready", ready: !ready }), {
            "data-calm": ready,
          }),
  );
}

export const toLobby = () => set({ inLobby: true });
