// The score sheet of each game, the tally of games won, and the hall of fame.

import { icon } from "../art/icons.js";
import { h } from "../base/dom.js";
import { openHistory, openReview } from "../flow/looking-back.js";
import { button } from "../parts/controls.js";
import { goalText } from "../parts/outcome.js";
import { avatar } from "../parts/people.js";
import { t, together } from "../state/words.js";

const FEATS = ["rounds_won", "best_streak", "biggest_round", "catches", "caught"];

/** Wide tables scroll sideways, so a keyboard must reach them. @param {string} label @param {Child[]} head @param {Child[][]} rows */
const grid = (label, head, rows) =>
  h(
    ".sideways",
    { tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          head.map((cell) => h("th", { scope: "col" }, cell)),
        ),
      ),
      h(
        "tbody",
        null,
        rows.map(([first, ...cells]) =>
          h(
            "tr",
            null,
            h("th", { scope: "row" }, first),
            cells.map((cell) => h("td", null, cell)),
          ),
        ),
      ),
    ),
  );

/** @param {Chronicle["matches"][0]} match @param {(id: string) => string} nameOf */
function scoreSheet(match, nameOf) {
  const ids = [...new Set(match.rounds.flatMap(({ scores }) => Object.keys(scores)))];
  const title = t("history.game", { count: match.number });
  const day = match.rounds[0].at ? new Date(match.rounds[0].at).toLocaleDateString(document.documentElement.lang) : "";
  const rows = match.rounds.map(({ number, round, scores, gains, winners, has_replay }) => [
    has_replay
      ? h(
          "button.replay",
          {
            "aria-label": t("history.replay", { game: match.number, count: round }),
            onclick: () => openReview(number),
          },
          round,
          icon("eye"),
        )
      : round,
    ...ids.map((id) =>
      h(
        "span",
        { "data-won": winners.includes(id) },
        scores[id] ?? "–",
        gains[id] > 0 && h("small", null, ` +${gains[id]}`),
        winners.includes(id) && icon("crown"),
      ),
    ),
  ]);
  const winners = match.winners.length > 0 && t("history.won_by", { name: together(match.winners.map(nameOf)) });
  return h(
    "section",
    { key: match.number },
    h("h3", null, title, " ", h("small", null, day)),
    h("p", null, winners || goalText(match)),
    grid(title, [t("review.round"), ...ids.map(nameOf)], rows),
  );
}

/** @param {Chronicle} history */
export function historySheet({ matches, people, next }) {
  const nameOf = (/** @type {string} */ id) => people.find((person) => person.id === id)?.name ?? t("history.someone");
  const famous = people
    .filter(({ feats, wins }) => feats.rounds || wins)
    .sort((a, b) => b.wins - a.wins || b.feats.rounds_won - a.feats.rounds_won);
  const [latest, ...older] = matches.map((match) => scoreSheet(match, nameOf));
  return [
    latest ?? h("p", null, t("history.empty")),
    famous.length > 0 && h("h3", null, t("fame.title")),
    famous.length > 0 &&
      grid(
        t("fame.title"),
        [t("lobby.players"), t("fame.wins"), ...FEATS.map((feat) => t(`fame.${feat}`))],
        famous.map((person) => [
          h("span.named", null, avatar(person), h("bdi", null, person.name)),
          person.wins,
          ...FEATS.map((feat) => person.feats[feat]),
        ]),
      ),
    ...older,
    next && button(t("history.older"), () => openHistory(next)),
  ];
}
