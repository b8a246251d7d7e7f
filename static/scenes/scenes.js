// Plays each view's events over the page, which already shows the present. Nothing waits for a scene.

import { find } from "../lib/dom.js";
import { playerOf } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { cardsOf, FLIGHT_MS, give, lay } from "./cards.js";
import { confetti, LOOKS } from "./looks.js";
import { closeUp, END_MS, impactOf, perform } from "./perform.js";
import { scriptOf } from "./script.js";
import { showReaction, showSpeech } from "./talk.js";
import { Timeline } from "./timeline.js";
import { offerReplies } from "./tray.js";

export { replies, tray } from "./tray.js";

const [MOST_SCENES, MOST_TALK] = [3, 6];
const BOT_THINKS_MS = 1000;

/** The last two moves that had a scene, the newest first. @type {Timeline[]} */
let moves = [];
/** The newest first. @type {{speaker: string, timeline: Timeline}[]} */
let talk = [];
let laidAt = 0;
let stagedOn = "";

/** A backlog collapses: the last scene hurries to its end, and the one before it goes. */
function timelineForScenes() {
  const [last, older] = moves;
  older?.cut();
  last?.hurry();
  moves = [new Timeline(), last];
  return moves[0];
}

/** A new line replaces its speaker's last. @param {string} speaker empty for a reaction */
function timelineForTalk(speaker) {
  const gone = talk.filter((one, index) => (speaker && one.speaker === speaker) || index >= MOST_TALK - 1);
  for (const { timeline } of gone) timeline.cut();
  talk = [{ speaker, timeline: new Timeline() }, ...talk.filter((one) => !gone.includes(one))];
  return talk[0].timeline;
}

/** Called after each drawing: what belonged to another screen goes with it, and so does a deleted name. */
export function followScreen() {
  const screen = `${state.code} ${state.screen.name} ${Boolean(find(".arena"))} ${innerWidth} ${state.erasures}`;
  if (screen !== stagedOn) for (const timeline of [...moves, ...talk.map((one) => one.timeline)]) timeline?.cut();
  stagedOn = screen;
}

/** My own card flies at the tap. @param {string} name @param {Element | null} from */
export function layOwn(name, from) {
  laidAt = Date.now();
  lay(new Timeline(), name, from?.isConnected ? from : find(".hand"));
}

export function finale() {
  const timeline = new Timeline();
  confetti(timeline, null, 0);
  timeline.sound(0, "finale");
}

/** @param {Game} game */
function deal({ counts }) {
  const timeline = timelineForScenes();
  timeline.sound(0, "deal");
  for (const seat of counts.keys()) give(timeline, { type: "dealt", seat, count: 3 }, 0);
}

/** @param {Timeline} timeline @param {import("./script.js").Scene[]} scenes @param {RoomEvent | false} drawn @param {View} view
 * @param {number} start when the card lands */
function playScenes(timeline, scenes, drawn, view, start) {
  if (drawn) give(timeline, drawn, Math.max(start, ...scenes.map((scene) => impactOf(scene, start))));
  for (const scene of scenes) perform(timeline, scene, start);
  if (state.bigScreen && scenes.length) closeUp(timeline, scenes[scenes.length - 1], start);
  for (const { by, on } of scenes.filter(({ name }) => LOOKS[name].hurts))
    timeline.cue(END_MS - FLIGHT_MS, () => {
      offerReplies(view, by, on[0], ["laugh", "flower"]);
      offerReplies(view, on[0], by, ["tomato", "sad"]);
    });
}

/** @param {RoomEvent[]} events @param {View} view @param {Game} game @param {Game | null | undefined} before
 * @param {boolean} hasFlown my own card has */
function playMove(events, view, game, before, hasFlown) {
  const log = state.log.map(({ event }) => event);
  const { card, scenes, drawn } = scriptOf(events, view, game, before, log);
  const timeline = scenes.length ? timelineForScenes() : new Timeline();
  const isMine = hasFlown && card?.seat === game.seat;
  if (card && !isMine) lay(timeline, `${card.card}`, cardsOf(card.seat));
  const start = !card ? 0 : isMine ? Math.max(0, laidAt + FLIGHT_MS - Date.now()) : FLIGHT_MS;
  // The view has just been drawn, and the screen shows it before anything more is worked out.
  timeline.cue(1, () => playScenes(timeline, scenes.slice(-MOST_SCENES), drawn, view, start));
}

/** @param {RoomEvent} event @param {View} view @param {boolean} isAnswer of a bot, to this very view */
function playTalk(event, view, isAnswer) {
  const { type, player = "", to, text = "" } = event;
  const timeline = timelineForTalk(type === "chat" ? player : "");
  if (type === "chat") {
    timeline.sound(0, "chat");
    if (showSpeech(timeline, event, view.room)) set({ said: state.said.filter((line) => line.event !== event) });
    return;
  }
  timeline.later(isAnswer ? BOT_THINKS_MS : 0, () => {
    showReaction(timeline, event, view.room);
    if (!isAnswer)
      offerReplies(view, playerOf(view.room, to), playerOf(view.room, player), [...new Set([text, "flower"])]);
  });
}

/** @param {RoomEvent[]} events @param {View} view @param {Game | null | undefined} before @param {Move | null} sent */
export function play(events, view, before, sent) {
  const { game, room } = view;
  if (game && find(".arena") && !room.hurried) {
    if (events.some(({ type }) => type === "dealt")) deal(game);
    else playMove(events, view, game, before, Boolean(sent?.card));
  }
  for (const [index, event] of events.entries())
    if (event.type === "chat" || event.type === "react")
      playTalk(event, view, index > 0 && Boolean(playerOf(room, event.player)?.bot));
}
