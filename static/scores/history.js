// The score sheet of each game, and the hall of fame.

import { h } from "../lib/dom.js";
import { openReplay } from "../replay/actions.js";
import { send } from "../room/connection.js";
import { fileLink } from "../room/download.js";
import { may, playerOf } from "../store/queries.js";
import { spreadsheetQuery } from "../store/spreadsheet.js";
import { set, state } from "../store/store.js";
import { locale, t, together } from "../store/words.js";
import { button, confirms } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { boxedName } from "../ui/names.js";
import { goalText, spansRounds } from "../ui/outcome.js";
import { avatar } from "../ui/people.js";
import { addOlderPage, SEASONS } from "./actions.js";
import { whoHitsWhom } from "./feuds.js";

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

/** I come first and the winners next, so that a phone shows both. @param {Sent.MatchEntry} match */
function columnsOf({ standings, rounds, winners }) {
  const dealtIn = [...standings.map(({ player }) => player), ...rounds.flatMap(({ gains }) => Object.keys(gains))];
  const first = [state.view?.you ?? "", ...(winners.length ? winners : rounds[rounds.length - 1].winners)];
  return [...new Set([...first.filter((id) => dealtIn.includes(id)), ...dealtIn])];
}

/** @param {string} label @param {Child} sign */
const mark = (label, sign) => h("span", { role: "img", "aria-label": label, title: label }, sign);

/** A game of survivors has no points, so its sheet has places.
 * @param {Sent.RoundEntry} round @param {string} id @param {string} scoring */
function cell({ scores, gains, missed, winners, standings, stood_in }, id, scoring) {
  const [hasPlayed, added] = [id in gains, gains[id] ?? missed[id]];
  const place = standings.find(({ player }) => player === id)?.place;
  return h(
    "span",
    { "data-won": winners.includes(id), "data-missed": !hasPlayed },
    !hasPlayed && mark(t("history.missed"), "– "),
    scoring === "survivor" ? place : (hasPlayed || added > 0) && scores[id],
    added > 0 && h("small", null, " ", h("bdi", { dir: "ltr" }, `+${added}`)),
    winners.includes(id) && icon("crown"),
    stood_in.includes(id) && mark(t("scores.stood_in"), icon("bot")),
  );
}

/** @param {Sent.RoundEntry} round @param {number} count the number that it is shown with */
const roundHeading = ({ number, has_replay }, count) =>
  has_replay
    ? h(
        "button.replay",
        { "aria-label": t("history.replay", { count }), onclick: () => openReplay(number) },
        count,
        icon("eye"),
      )
    : count;

/** @param {Sent.MatchEntry} match */
const dayOf = ({ rounds: [{ at }] }) => (at ? new Date(at).toLocaleDateString(locale()) : "");

/** A day's rounds that stand alone share one sheet. @param {Sent.MatchEntry[]} matches the newest first */
function sheetsOf(matches) {
  /** @type {Sent.MatchEntry[]} */
  const sheets = [];
  for (const match of matches) {
    const later = sheets[sheets.length - 1];
    const standAlone = later && ![later, match].some((terms) => spansRounds({ terms }));
    if (standAlone && later.scoring === match.scoring && dayOf(later) === dayOf(match))
      sheets[sheets.length - 1] = { ...later, rounds: [...match.rounds, ...later.rounds], winners: [], standings: [] };
    else sheets.push(match);
  }
  return sheets;
}

/** @param {Sent.MatchEntry} match @param {(id: string) => string} nameOf @param {Room} room */
function scoreSheet(match, nameOf, room) {
  const { number, rounds, standings, scoring } = match;
  const ids = columnsOf(match);
  const people = ids.map((id) => ({ name: nameOf(id) }));
  const isGame = spansRounds({ terms: match });
  const title = isGame ? t("history.game", { count: number }) : t("scores.title");
  const rows = rounds.map((round) => [
    roundHeading(round, isGame ? round.round : round.number),
    ...ids.map((id) => cell(round, id, scoring)),
  ]);
  const places = ids.map((id) => h("b", null, standings.find(({ player }) => player === id)?.place));
  const winners = match.winners.length > 0 && t("history.won_by", { name: together(match.winners.map(nameOf)) });
  const hasMarks = rounds.some(({ gains, stood_in }) => stood_in.length || ids.some((id) => !(id in gains)));
  return h(
    "section.score-sheet",
    { key: number },
    h("h3", null, title, " ", h("small", null, dayOf(match))),
    h("p", null, winners || (isGame && number < room.match.number ? t("history.unfinished") : goalText(match))),
    grid(
      title,
      [t("review.round"), ...people.map((one) => boxedName(`game ${number}`, one, people))],
      standings.length ? [...rows, [t("history.place"), ...places]] : rows,
    ),
    h("small", null, scoring === "survivor" && t("history.places"), " ", hasMarks && t("history.legend")),
  );
}

/** @param {Sent.Fame} fame */
function hallOfFame({ people, hits }) {
  const famous = [...people].sort((a, b) => b.wins - a.wins || b.feats.rounds_won - a.feats.rounds_won);
  const hasGames = people.some(({ wins, feats }) => wins !== feats.rounds_won);
  const seasons = SEASONS.map((season) =>
    button(t(`fame.${season}`), () => set({ season }), undefined, { "aria-pressed": season === state.season }),
  );
  return h(
    "section.fame",
    { key: "fame" },
    h("h3", null, t("fame.title")),
    h(".buttons", null, seasons),
    famous.length
      ? grid(
          t("fame.title"),
          [t("lobby.players"), ...(hasGames ? [t("fame.wins")] : []), ...FEATS.map((feat) => t(`fame.${feat}`))],
          famous.map((person) => [
            h("span.named", null, avatar(person), boxedName("fame", person, famous)),
            ...(hasGames ? [person.wins] : []),
            ...FEATS.map((feat) => person.feats[feat]),
          ]),
        )
      : h("p", null, t("fame.empty")),
    whoHitsWhom(hits, people),
  );
}

/** Two of one name are joined only on the host's word. @param {Sent.Fame} fame */
function mergeOffers({ namesakes }) {
  const { view } = state;
  if (!view || !may(view, "merge")) return [];
  return Object.entries(namesakes).map(([player, earlier]) => {
    const label = t("fame.merge", { name: playerOf(view.room, player)?.name });
    const merge = () => send({ type: "merge", player, earlier });
    return button(label, confirms(label, t("fame.merge.warning"), t("knock.yes"), merge), "people");
  });
}

/** @param {Room} room @returns {Child[] | undefined} nothing until the history has come */
export function historySheet(room) {
  const { history, fame } = state;
  if (!history || !fame) return;
  const nameOf = (/** @type {string} */ id) =>
    history.people.find((person) => person.id === id)?.name ?? t("history.someone");
  const [latest, ...older] = sheetsOf(history.matches).map((match) => scoreSheet(match, nameOf, room));
  if (!latest) return [h("p", null, t("history.empty"))];
  return [
    latest,
    hallOfFame(fame),
    ...mergeOffers(fame),
    ...older,
    history.next && button(t("history.older"), () => addOlderPage(history)),
    fileLink(t("history.csv"), `history.csv?${spreadsheetQuery()}`, `lastcard-${room.code}.csv`),
  ];
}

export { followHistory } from "./actions.js";
