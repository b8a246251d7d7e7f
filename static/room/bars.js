// The bars at the top and at the bottom of the screens in a room.

import { h } from "../lib/dom.js";
import { isFixedTable, may, me, playerOf, reader, secondsTo } from "../store/queries.js";
import { catalogue } from "../store/rules.js";
import { recall, shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, closeSheet, iconButton, mainButton, notReady, opens } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { spansRounds } from "../ui/outcome.js";
import { sends } from "./connection.js";
import { hurryButton } from "./hurry.js";
import { go } from "./route.js";
import { showScreen } from "./screen.js";

/** @param {Room} room */
export const nextEvening = (room) => room.next_evening && state.parts.evening?.eveningNote(room);

/** @param {Room} room */
export function watchers({ watchers: count }) {
  const label = t("watch.count", { count });
  return count > 0 && h("span.watchers", { role: "img", "aria-label": label, title: label }, icon("eye"), count);
}

/** Nobody is named who is not here. @param {Room} room */
export function waitingText(room) {
  const { host_passes_at: passesAt } = room;
  const host = playerOf(room, room.host);
  const count = passesAt ? secondsTo(passesAt) : 0;
  if (host?.connected) return t(count ? "lobby.host_idle" : "lobby.waiting", { name: host.name, count });
  return count ? t("lobby.host_away", { name: host?.name, count }) : t("lobby.nobody");
}

/** Nothing, where each round stands alone. @param {Room} room */
export function gameAndRound(room) {
  const { match, terms, party, daily, turns, practice } = room;
  if (party) return t(party.final ? "party.stage.final" : "party.at_table", party);
  if (daily) return t("daily.progress", { count: turns, par: daily.par });
  if (practice) return t("coach.practising");
  return terms.round > 0 && spansRounds(room) && t("table.game_round", { game: match.number, count: terms.round });
}

/** From one of its tables, or from a game that a guest plays while they wait. @param {View} view */
export function backToParty({ you }) {
  const code = state.partyCode || recall().attending;
  function goesBack() {
    if (!state.partyCode || !you) return go(`/r/${code}`, true);
    closeSheet();
    showScreen({ name: "party", isDetour: true });
  }
  return code && button(t("party.back"), goesBack, "back");
}

/** @param {View} view */
export function bar(view) {
  const [{ room }, { chatMuted }] = [view, recall()];
  return h(
    "header.bar",
    { inert: Boolean(state.sheet) },
    iconButton("menu", t("menu.title"), opens({ name: "menu" })),
    h(
      "p",
      null,
      h("b", { dir: "auto", translate: "no" }, room.title || shownCode(state.partyCode || room.code)),
      watchers(room),
      h("small", null, gameAndRound(room)),
    ),
    iconButton("rules", t("rules.title"), opens({ name: "rules" })),
    !room.party?.classroom &&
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
  !isFixedTable(room) && mainButton(t("watch.take_seat"), () => go(`/r/${room.code}`, true));

/** Why no round can be dealt. @param {Room} room */
export const obstacleText = ({ next }) =>
  next?.obstacle
    ? t(`obstacle.${next.obstacle}`, { count: Math.floor(catalogue.numbers.most_dealt / next.players.length) })
    : "";

/** What the next deal means for the game, where that is not plain. @param {Room} room */
function nextDealText(room) {
  const { next, match, terms, rules } = room;
  if (!next || next.obstacle) return obstacleText(room);
  const sameTerms = rules.scoring === terms.scoring && rules.target_score === terms.target;
  if (!terms.round || (sameTerms && (match.winners.length || !next.new_match))) return "";
  return next.keeps_totals ? t("next.goes_on") : t("next.new_game");
}

/** While seats rotate, for who sits the next deal out, or comes off the bench. @param {View} view */
function benchText(view) {
  const { id = "", bench, seat } = me(view) ?? {};
  const { round, next, players } = view.room;
  const comesOn = round && seat === null && next?.players.includes(id) && players.some((one) => one.bench);
  return bench ? t("table.bench") : comesOn ? t("refused.not_dealt_in") : "";
}

/** @param {View} view */
export const countdown = (view) =>
  view.room.next?.at &&
  h(
    ".countdown-bar",
    null,
    h("b", { role: "timer" }, t("next.countdown", { count: secondsTo(view.room.next.at) })),
    may(view, "stop_countdown") && button(t("next.stop"), sends({ type: "stop_countdown" })),
  );

/** For whoever sits out. @param {View} view */
export const rejoinButton = (view) =>
  me(view)?.sitting_out && button(t("turn.back"), sends({ type: "sit_out", sitting_out: false, as: me(view)?.id }));

/** @param {Room} room */
export function startButton({ terms, next }) {
  const label = !terms.round ? "lobby.start" : next?.new_match ? "scores.again" : "scores.next";
  return mainButton(t(label), sends({ type: "start" }), notReady(Boolean(next?.obstacle)));
}

/** @param {View} view @param {Child} [beside] */
export function startBar(view, beside) {
  const { room } = view;
  const ready = me(view)?.ready;
  const waits = !may(view, "start") && !room.next?.at && waitingText(room);
  const note = nextDealText(room) || waits;
  const bench = benchText(view);
  return h(
    ".start",
    null,
    note && h("p.note", { role: note === waits && room.host_passes_at ? "timer" : "status" }, note),
    bench && h("p.note", null, bench),
    countdown(view),
    room.paused && may(view, "resume") && button(t("pause.resume"), sends({ type: "resume" }), "play"),
    beside,
    rejoinButton(view),
    ready && hurryButton(view, room.next?.hurry_at, room.host),
    !view.you && takeSeat(room),
    may(view, "start")
      ? startButton(room)
      : may(view, "ready") &&
          !reader(view)?.sitting_out && // on a shared device, the others may still play
          mainButton(ready ? t("next.not_ready") : t("next.ready"), sends({ type: "ready", ready: !ready }), {
            "data-calm": ready,
          }),
  );
}

export const homeButton = () => button(t("menu.home"), () => go("/"), "home");
