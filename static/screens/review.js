// A finished round, step by step, with all hands open and the coach's remarks.

import { byFace, card, picture } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../base/dom.js";
import { sha256 } from "../base/sha256.js";
import { coach, openReview, PIECE_STEPS, stepTo } from "../flow/looking-back.js";
import { button, iconButton, mainButton, select } from "../parts/controls.js";
import { countdown } from "../parts/frame.js";
import { isMyTurn, set, state } from "../state/state.js";
import { adviceText, eventText, t } from "../state/words.js";
import { colorInPlay } from "../table/piles.js";
import { downloadLink } from "./scores.js";

const LISTED_ROUNDS = 100;
const leave = () => set({ review: null });

/** Checked here, against the hash that this page was given at the deal if it saw that deal.
 * @param {OpenRound} round @param {number} number */
function fairness(round, number) {
  const commit = state.commits[number] ?? round.commit;
  const matches = sha256(round.seed) === commit;
  return h(
    "section.panel.fairness",
    null,
    h("h2", null, icon(matches ? "check" : "close"), matches ? t("review.fair") : t("review.unfair")),
    h("p", null, t("review.fair.hint")),
    h(
      "dl",
      null,
      h("dt", null, t("review.seed")),
      h("dd", null, round.seed),
      h("dt", null, t("review.commit")),
      h("dd", null, commit),
    ),
  );
}

/** @param {Review} review */
const coachPanel = ({ round, seat, remarks, step }) =>
  h(
    "section.panel.coach",
    null,
    h(
      "h2",
      null,
      icon("hint"),
      t("coach.title"),
      select([...round.players.keys()], (one) => round.players[one], seat, coach, { "aria-label": t("coach.seat") }),
    ),
    remarks?.length
      ? h(
          ".buttons",
          null,
          remarks.map((remark) =>
            button(t("coach.move", { count: remark.step + 1 }), () => stepTo(remark.step), undefined, {
              "aria-pressed": remark.step === step,
            }),
          ),
        )
      : h("p", null, remarks ? t("coach.none") : t("trouble.waiting")),
  );

/** @param {Step} shown @param {Review} review */
function position({ table, hands, events, by }, review) {
  const { round, remarks, step, seat } = review;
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
            adviceText(remark, round.players),
          ),
      ),
    ),
    coachPanel(review),
    h(
      "ol.results",
      null,
      hands.map((hand, owner) =>
        h(
          "li.panel.result",
          { "data-won": owner === (table.turn ?? table.winner) },
          h("b", { dir: "auto" }, round.players[owner]),
          h(".left", null, cards(hand, owner), table.knocked?.includes(owner) && t("tag.knocked_out")),
        ),
      ),
    ),
  ];
}

/** @param {View} view @param {Review} review */
export function reviewScreen(view, review) {
  const { room, game } = view;
  const { number, step, round, pieces } = review;
  const shown = pieces[Math.floor(step / PIECE_STEPS)]?.[step % PIECE_STEPS];
  const playing = room.status === "playing";
  const newest = room.round - Number(playing);
  const rounds = [
    ...new Set([number, ...Array.from({ length: Math.min(newest, LISTED_ROUNDS - 1) }, (_, index) => newest - index)]),
  ];
  return [
    h(
      "header.bar",
      null,
      iconButton("back", t("scores.title"), leave),
      h("h1", { tabindex: -1, "data-focus": true }, t("review.title")),
      select(
        rounds.sort((a, b) => a - b),
        (count) => t("table.round", { count }),
        number,
        openReview,
        { "aria-label": t("review.round") },
      ),
    ),
    h(
      "main.page.review",
      { "data-side": shown?.table.side },
      shown ? position(shown, review) : [h("p", null, t("trouble.waiting")), null, null],
      fairness(round, number),
      h(".buttons", null, downloadLink(number)),
      h(
        ".start",
        null,
        countdown(view),
        playing &&
          h(
            ".countdown-bar",
            null,
            h("b", { role: "status" }, isMyTurn(game) ? t("turn.yours") : t("review.playing")),
            mainButton(t("review.to_table"), leave),
          ),
        iconButton("back", t("review.previous"), () => stepTo(step - 1)),
        h("input", {
          type: "range",
          max: round.total - 1,
          valueAsNumber: step,
          "aria-label": t("review.step"),
          oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => stepTo(target.valueAsNumber),
        }),
        h("b.steps", null, `${step} / ${round.total - 1}`),
        iconButton("next", t("review.next"), () => stepTo(step + 1)),
      ),
    ),
  ];
}
