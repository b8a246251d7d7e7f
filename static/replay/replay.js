// A finished round, step by step, with all hands open and the coach's remarks.

import { h } from "../lib/dom.js";
import { sha256 } from "../lib/sha256.js";
import { countdown } from "../room/bars.js";
import { downloadLink } from "../room/download.js";
import { endDetour } from "../room/screen.js";
import { isMyTurn, playsAlone } from "../store/queries.js";
import { state } from "../store/store.js";
import { eventText, t } from "../store/words.js";
import { colorInPlay } from "../table/arena/piles.js";
import { byFace, card, picture } from "../ui/cards.js";
import { button, iconButton, lacksPassword, mainButton, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { coach, openReplay, PIECE_STEPS, stepTo } from "./actions.js";
import { adviceText } from "./advice.js";
import { tryMove } from "./practice.js";

const LISTED_ROUNDS = 100;

/** A position has the number of the move that is made in it. @param {number} step */
const counted = (step) => step + 1;

/** Not while others wait for this person, nor for a watcher who could make no room. */
function mayTry() {
  const { view } = state;
  if (!view?.you) return !lacksPassword();
  return view.room.status !== "playing" || view.game?.seat === null || playsAlone(view);
}

/** Checked here, against the hash that this page was given at the deal if it saw that deal.
 * @param {OpenRound} round @param {number} number */
function fairness(round, number) {
  const commit = state.commits[number] ?? round.commit;
  const matches = sha256(round.seed) === commit;
  const isKnown = matches && round.known;
  return h(
    "section.panel.fairness",
    null,
    isKnown
      ? h("h2", null, icon("eye"), t("review.known"))
      : h("h2", null, icon(matches ? "check" : "close"), matches ? t("review.fair") : t("review.unfair")),
    h("p", null, isKnown ? t("review.known.hint") : t("review.fair.hint")),
    h(
      "dl",
      null,
      h("dt", null, t("review.seed")),
      h("dd", { translate: "no" }, round.seed),
      h("dt", null, t("review.commit")),
      h("dd", { translate: "no" }, commit),
    ),
  );
}

/** @param {Replay} replay */
const coachPanel = ({ round, seat, remarks, step, day }) =>
  !day &&
  h(
    "section.panel.coach",
    null,
    h(
      "h2",
      null,
      icon("hint"),
      t("coach.title"),
      select([...round.players.keys()], (one) => round.players[one], seat, coach, {
        "aria-label": t("coach.seat"),
        translate: "no",
      }),
    ),
    remarks?.length
      ? h(
          ".buttons",
          null,
          remarks.map((remark) =>
            button(t("coach.move", { count: counted(remark.step) }), () => stepTo(remark.step), undefined, {
              "aria-pressed": remark.step === step,
            }),
          ),
        )
      : h("p", null, remarks ? t("coach.none") : t("trouble.waiting")),
  );

/** @param {Step} shown @param {Replay} replay */
function position({ table, hands, events, by }, replay) {
  const { round, remarks, step, seat } = replay;
  const remark = remarks?.find((one) => one.step === step);
  const mover = (by === "clock" || by === "stand_in") && t(`review.by.${by}`);
  /** @param {string[]} hand @param {number} owner */
  const cards = (hand, owner) =>
    [...hand]
      .sort(byFace)
      .map((name) =>
        h("span", { "data-hinted": owner === seat && name === remark?.move.card }, picture(name, table.side)),
      );
  return [
    h(
      "section.panel.moment",
      null,
      table.top ? picture(table.top, table.side) : h("span.picture", null, card(null)),
      h(
        "div",
        null,
        colorInPlay(table),
        h(
          "p",
          { role: "status" },
          mover && h("b", null, mover, " "),
          events.map((event) => eventText(event, round.players)).join(" "),
        ),
        remark &&
          h(
            "p.advice",
            null,
            h("b", null, t("coach.better", { name: round.players[seat] })),
            " ",
            adviceText(remark, round.players, table.pending),
            " ",
            mayTry() && button(t("coach.try"), () => tryMove(replay, remark), "play"),
          ),
      ),
    ),
    coachPanel(replay),
    h(
      "ol.results",
      null,
      hands.map((hand, owner) =>
        h(
          "li.panel.result",
          { "data-won": owner === (table.turn ?? table.winner) },
          h("b", { dir: "auto", translate: "no" }, round.players[owner]),
          h(".left", null, cards(hand, owner), table.knocked?.includes(owner) && t("tag.knocked_out")),
        ),
      ),
    ),
  ];
}

/** @param {Replay} replay @param {Child} [buttons] @param {Child[]} [news] of the table, above the controls */
function steps(replay, buttons, news = []) {
  const { number, step, round, pieces } = replay;
  const shown = pieces[Math.floor(step / PIECE_STEPS)]?.[step % PIECE_STEPS];
  return h(
    "main.page.review",
    { "data-side": shown?.table.side },
    shown ? position(shown, replay) : [h("p", null, t("trouble.waiting")), coachPanel(replay), null],
    fairness(round, number),
    buttons,
    h(
      ".start",
      null,
      news,
      iconButton("back", t("review.previous"), () => stepTo(step - 1)),
      h("input", {
        type: "range",
        max: round.total - 1,
        valueAsNumber: step,
        "aria-label": t("review.step"),
        "aria-valuetext": counted(step),
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => stepTo(target.valueAsNumber),
      }),
      h("b.steps", null, `${counted(step)} / ${round.total}`),
      iconButton("next", t("review.next"), () => stepTo(step + 1)),
    ),
  );
}

/** @param {Replay} replay */
export const winningLineScreen = (replay) => [
  h(
    "header.bar",
    null,
    iconButton("back", t("daily.title"), endDetour),
    h("h1", { tabindex: -1, "data-focus": true }, t("daily.title")),
  ),
  steps(replay),
];

/** @param {View} view @param {Replay} replay */
export function replayScreen(view, replay) {
  const { room, game } = view;
  const { number } = replay;
  const playing = room.status === "playing";
  const newest = room.round - Number(playing);
  const rounds = [
    ...new Set([number, ...Array.from({ length: Math.min(newest, LISTED_ROUNDS - 1) }, (_, index) => newest - index)]),
  ];
  return [
    h(
      "header.bar",
      null,
      iconButton("back", t("scores.title"), endDetour),
      h("h1", { tabindex: -1, "data-focus": true }, t("review.title")),
      select(
        rounds.sort((a, b) => a - b),
        (count) => t("table.round", { count }),
        number,
        openReplay,
        { "aria-label": t("review.round") },
      ),
    ),
    steps(replay, h(".buttons", null, downloadLink(number)), [
      countdown(view),
      playing &&
        h(
          ".countdown-bar",
          null,
          h("b", { role: "status" }, isMyTurn(game) ? t("turn.yours") : t("review.playing")),
          mainButton(t("review.to_table"), endDetour),
        ),
    ]),
  ];
}
