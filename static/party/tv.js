// A party on the big screen. It never scrolls, so long lists turn their own pages.

import { loading } from "../home/door.js";
import { h } from "../lib/dom.js";
import { proper } from "../lib/text.js";
import { invitation } from "../lobby/invitation/invitation.js";
import { notices } from "../room/notices.js";
import { showsRound } from "../room/screen.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { minutesAndSecondsTo } from "../table/status.js";
import { tv } from "../tv/tv.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { verdictPanel } from "../ui/verdict.js";
import { shownParty } from "./guests.js";
import { bellText, nextText, stageText } from "./sentences.js";
import { arrivals, breakClock, hasScores, namesById, ranking, tableName, winnersOf } from "./standings.js";

const PAGE_MS = 7000;
const [SIDE_ROWS, STAGE_ROWS] = [8, 20];
const MOST_TABLES_WITH_NAMES = 8;

/** @param {Party} party @param {number} size */
function pagedStandings(party, size) {
  const pages = Math.ceil(party.standings.length / size);
  const { paging } = state.party;
  const page = (paging.turnedTo ?? Math.floor((Date.now() - paging.since) / PAGE_MS)) % pages;
  function turn() {
    paging.turnedTo = page + 1;
    set();
  }

  return [
    ranking(party, party.standings.slice(page * size, (page + 1) * size)),
    pages > 1 && button(t("party.page", { page: page + 1, pages }), turn, "next", { key: "page", means: "page" }),
  ];
}

/** With many tables, each shows only who is nearest to winning. @param {Party} party */
function tables(party) {
  const [names, isCrowded] = [namesById(party), party.tables.length > MOST_TABLES_WITH_NAMES];
  /** @param {PartyTable} table @param {number} index */
  function tile({ code, players, done, winner }, index) {
    const { cards = {}, ends_at } = state.party.progress.find((table) => table.code === code) ?? {};
    const order = [...players].sort((a, b) => Number(b === winner) - Number(a === winner) || cards[a] - cards[b] || 0);
    /** @param {string} id */
    const line = (id) =>
      h(
        "li",
        { key: id },
        h("bdi", null, names.get(id)),
        id === winner
          ? icon("crown")
          : !done && id in cards && h("b", { role: "img", "aria-label": t("cards", { count: cards[id] }) }, cards[id]),
      );
    return h(
      "li.tile",
      { key: code, "data-done": done },
      h(
        "p",
        null,
        h("b", null, tableName(party, index)),
        h("small", null, done ? t("party.done") : ends_at && minutesAndSecondsTo(ends_at)),
      ),
      h("ul", null, order.slice(0, isCrowded || done ? 1 : undefined).map(line)),
    );
  }
  const count = party.tables.length;
  const columns = isCrowded ? Math.ceil(Math.sqrt(count * 0.7)) : count <= 4 ? count : Math.ceil(count / 2);
  const lines =
    Math.ceil(count / columns) *
    (isCrowded ? 3.4 : Math.max(...party.tables.map(({ players }) => players.length)) + 2.4);
  const size = Math.min(1.5, 22 / lines, 4.4 / columns);
  return h("ol.tiles", { style: { "--columns": columns, "--size": `${size}rem` } }, party.tables.map(tile));
}

export function partyTv() {
  const [party, { view }] = [shownParty(), state];
  if (!party) return loading();
  if (view && showsRound(view)) return tv(view);
  const { status, title } = party;
  const invites = invitation(party);
  const stage = party.paused ? t("party.paused") : stageText(party);
  const heading = h("h1", { dir: "auto" }, status === "gathering" ? proper(title || "Lastcard") : stage);
  const pause = party.paused && h("p.coming", null, stageText(party));
  const stages = {
    gathering: () => [heading, invites, h("p", null, t("party.guests", { count: party.guests })), arrivals(party)],
    heat: () => [heading, pause, tables(party)],
    break: () => [
      heading,
      pause || h("p.coming", null, nextText(party), " ", breakClock(party)),
      ...pagedStandings(party, STAGE_ROWS),
    ],
    final: () => [heading, pause, tables(party)],
    over: () => [
      verdictPanel(
        { "data-game": true, "data-long": stageText(party).length > 40 },
        heading,
        winnersOf(party),
        h("p", null, nextText(party)),
      ),
    ],
  };
  const hasHeatsLeft = (status === "heat" || status === "break") && party.heat < party.heats;
  const hasSide = status === "break" ? hasHeatsLeft : status !== "gathering";
  const side = [
    title && h("h2", { dir: "auto", translate: "no" }, title),
    party.ends_by && h("p", null, bellText(party)),
    ...(hasScores(party) && status !== "break" ? pagedStandings(party, SIDE_ROWS) : []),
    hasHeatsLeft && invites,
  ];
  return [
    h(
      "main.tv.party-screen",
      { "data-beside": hasSide, "data-stage": status },
      h(".stage", null, stages[status]()),
      hasSide && h("section.side", null, side),
    ),
    notices(false),
  ];
}
