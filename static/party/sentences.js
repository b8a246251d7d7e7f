// A party in words, for its pages and for a screen reader.

import { proper } from "../lib/text.js";
import { state } from "../store/store.js";
import { language, t, together } from "../store/words.js";
import { guestsHere, onThisDevice, openSeats, wholeParty } from "./guests.js";

const MOST_NAMED = 6;

/** @param {Party} party */
export const titleOf = ({ title, code }) => (title ? proper(title) : t("party.title", { code }));

/** @param {Party} party @param {string[]} ids */
export const rowsOf = ({ standings }, ids) => standings.filter(({ player }) => ids.includes(player));

/** @param {Party} party */
export function stageText(party) {
  const { status, heat, heats, winners } = party;
  if (status !== "over") return t(`party.stage.${status}`, { heat, heats });
  if (winners.length > 1) return t("party.won.shared", { count: winners.length });
  return winners.length ? t("party.won", rowsOf(party, winners)[0]) : t("refused.party_over");
}

/** What the organiser is told before they end it. @param {Party} party */
export function endWarning(party) {
  const names = rowsOf(party, party.would_win ?? []).map(({ name }) => name);
  const more = names.length > MOST_NAMED ? ` ${t("party.more", { count: names.length - MOST_NAMED })}` : "";
  const named = more ? names.slice(0, MOST_NAMED).map(proper).join(", ") + more : together(names);
  const outcome =
    names.length > 1 ? t("party.end.winners", { names: named }) : t("party.end.winner", { name: names[0] });
  return `${t(party.status === "final" ? "party.end.final" : "party.end.warning")} ${names.length ? outcome : t("party.end.nobody")}`;
}

/** @param {Party} party */
export function bellText({ ends_by }) {
  if (!ends_by) return "";
  const minute = Math.ceil((ends_by - state.clockOffset) / 60_000) * 60_000;
  return t("party.ends_by", { time: new Date(minute).toLocaleTimeString(language(), { timeStyle: "short" }) });
}

/** Why the last standings are in their order, where their points do not say. @param {Party} party */
function orderText({ early, winners, standings }) {
  if (early) return winners.length ? t("party.early") : t("party.early.nobody");
  return standings.some(({ finalist }) => finalist) ? t("party.by_final") : "";
}

/** @param {Party} party @returns {string} what its guest, or else everyone, waits for */
export function nextText(party) {
  const { status, heat, heats, finalists, next_at } = party;
  const own = hasSeveralHere(party) ? null : party.own;
  if (status === "gathering") return t("party.next.start");
  if (status === "over") return orderText(party);
  if (party.paused) return t("party.paused");
  if (openSeats(party).table) return t("party.next.your_table");
  if (status === "final") return t("party.next.winner");
  if (status === "break" && !next_at) return t("party.next.guests");
  if (own?.finalist) return t("party.next.your_final");
  if (heat === heats) return t("party.next.final", { count: finalists });
  return t(own ? "party.next.your_heat" : "party.next.heat", { heat: heat + 1 });
}

/** @param {Party} party */
export const hasSeveralHere = (party) => onThisDevice(party).length > 1;

/** @param {OwnRow} row */
export function lastHeatText({ last }) {
  if (!last) return "";
  return t(last.place ? "party.last" : "party.last.missed", { ...last, count: last.points });
}

/** @param {Party} party @param {OwnRow} row */
const placeText = ({ guests }, { last, place, points }) =>
  last ? t("party.place", { place, guests, count: points }) : "";

/** A guest hears nothing of other tables during a heat, so standings on the same page may be newer.
 * @param {Party} party @param {OwnRow} row */
export function placeLines(party, row) {
  const whole = wholeParty() ?? party;
  const listed = { ...row, ...whole.standings.find(({ player }) => player === row.player) };
  return row.last ? [placeText(whole, listed), tieText(party, listed)] : [];
}

/** @param {Party} party @param {OwnRow} row */
const finalText = ({ status }, { finalist }) => status === "break" && finalist && t("party.next.your_final");

/** What a shared device's page says under one guest's name. @param {Party} party @param {OwnRow} row */
export const resultLines = (party, row) =>
  [...placeLines(party, row), party.status !== "over" && lastHeatText(row), finalText(party, row)].filter(Boolean);

/** @param {Party} party @param {OwnRow} row */
function ownNews(party, row) {
  const isSettled = party.status === "break" || party.status === "over";
  const news = [(row.done || party.status === "break") && lastHeatText(row), isSettled && placeText(party, row)];
  if (!hasSeveralHere(party)) return news;
  const isNamed = party.status === "gathering" || news.some(Boolean);
  return [isNamed && row.name, ...news, finalText(party, row)];
}

/** The final has placed those who played it. @param {Party} party @param {PartyRow} row */
export function tieText({ status }, { tie, leftover, finalist }) {
  if (!tie || (finalist && status === "over")) return "";
  return tie === "leftover" ? `${t("party.tie.leftover")} (${leftover})` : t(`party.tie.${tie}`);
}

/** It is read out whenever it changes, so it leaves out what changes all the time. @param {Party} party */
export function spoken(party) {
  const isAlone = !party.own || state.bigScreen;
  const sentences = [
    stageText(party),
    party.status === "gathering" && isAlone && t("party.guests", { count: party.guests }),
    ...guestsHere(party).flatMap((row) => ownNews(party, row)),
    party.status !== "gathering" && nextText(party),
  ];
  return sentences.filter(Boolean).map(String);
}
