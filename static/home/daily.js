// The deal of the day: a day's own page, and its result after a round.

import { find, h, submitted } from "../lib/dom.js";
import { linkBox, publicAddress } from "../lobby/invitation/invitation.js";
import { offerBundle } from "../net/seats.js";
import { openWinningLine } from "../replay/practice.js";
import { homeButton } from "../room/bars.js";
import { go } from "../room/route.js";
import { dayOf, firstResult, isFirstTry, pathOfDay, today, turnsToWin } from "../store/days.js";
import { recall } from "../store/storage.js";
import { locale, t } from "../store/words.js";
import { button, iconButton, passwordField } from "../ui/controls.js";
import { playDay } from "./actions.js";
import { door, guestNameField } from "./door.js";

/** At noon, where no change of the clocks moves it to another day. @param {string} day */
function dateOf(day, daysLater = 0) {
  const date = new Date(`${day}T12:00`);
  date.setDate(date.getDate() + daysLater);
  return date;
}

/** @param {Date} date @param {Intl.DateTimeFormatOptions} parts */
const spelt = (date, parts) => date.toLocaleDateString(locale(), { calendar: "gregory", ...parts });

/** @param {string} day */
const inFull = (day) => spelt(dateOf(day), { weekday: "long", day: "numeric", month: "long", year: "numeric" });

/** Its panel is above the calendar. @param {string} day */
async function choose(day) {
  await go(pathOfDay(day), true);
  scrollTo(0, 0);
}

/** On a phone, the day's panel fills the screen above it. @param {string} day */
async function openCalendar(day) {
  await go(pathOfDay(day));
  find(".calendar")?.scrollIntoView({ block: "nearest" });
}

/** Days in a row that were played before they were over. Today may be yet to come. */
export function streak(days = recall().days) {
  const counts = (/** @type {number} */ ago) => days[dayOf(dateOf(today(), -ago))]?.onTheDay;
  const start = counts(0) ? 0 : 1;
  let length = 0;
  while (counts(start + length)) length++;
  return length;
}

/** @param {{turns: number, par: number}} attempt */
const resultText = ({ turns, par }) => (turns ? t("daily.won", { count: turns, par }) : t("daily.lost", { par }));

/** @param {string} text */
const firstTryLine = (text) => h("p.first-try", null, h("small", null, t("daily.first")), h("b", null, text));

/** @param {string} day */
function firstTry(day) {
  const first = firstResult(day);
  if (!first) return [];
  const url = publicAddress(pathOfDay(day));
  return [
    firstTryLine(resultText(first)),
    linkBox({ url, text: t("daily.share", { day, result: resultText(first) }) }),
    button(t("daily.line"), () => openWinningLine(day), "eye"),
  ];
}

const MARKS = { won: "✓", lost: "–", unfinished: "…" };

/** How the day's first try stands, if it has begun.
 * @param {string} day @returns {{result: keyof typeof MARKS, text: string} | undefined} */
function standing(day) {
  const first = firstResult(day);
  if (first) return { result: first.turns ? "won" : "lost", text: resultText(first) };
  return recall().days[day] && { result: "unfinished", text: t("daily.unfinished") };
}

/** @param {string} day @param {string} chosen */
function calendarDay(day, chosen) {
  const first = standing(day);
  return h(
    "button.day",
    {
      key: day,
      disabled: day > today() && !first,
      "aria-current": day === chosen && "date",
      "aria-label": first ? t("daily.share", { day: inFull(day), result: first.text }) : inFull(day),
      "data-result": first?.result,
      onclick: () => choose(day),
    },
    dateOf(day).getDate(),
    first && h("small", null, MARKS[first.result]),
  );
}

/** The weeks begin on Monday, with the easiest deal. @param {string} chosen */
function calendar(chosen) {
  const start = `${chosen.slice(0, 8)}01`;
  const blanks = (dateOf(start).getDay() + 6) % 7;
  const days = Array.from({ length: 31 }, (_, index) => dayOf(dateOf(start, index))).filter(
    (day) => day.slice(0, 7) === start.slice(0, 7),
  );
  const [before, after] = [-1, days.length].map((later) => dayOf(dateOf(start, later)));
  return h(
    "section.panel.calendar",
    null,
    h(
      ".month",
      null,
      iconButton("back", t("daily.earlier"), () => go(pathOfDay(before), true)),
      h("h2", { "aria-live": "polite" }, spelt(dateOf(start), { month: "long", year: "numeric" })),
      after <= today() && iconButton("next", t("daily.later"), () => go(pathOfDay(after), true)),
    ),
    h(
      ".days",
      null,
      Array.from({ length: 7 }, (_, index) =>
        h("small", { "aria-hidden": "true" }, spelt(dateOf(start, index - blanks), { weekday: "narrow" })),
      ),
      Array.from({ length: blanks }, () => h("span")),
      days.map((day) => calendarDay(day, chosen)),
    ),
    h("p", null, t("daily.streak", { count: streak() })),
    button(t("menu.transfer"), offerBundle, "phone", { "data-quiet": true }),
  );
}

/** A link from further east may be for tomorrow. @param {string} day */
const isPlayable = (day) =>
  /^2\d{3}-\d\d-\d\d$/.test(day) && dateOf(day).getDate() === Number(day.slice(8)) && day <= dayOf(dateOf(today(), 1));

/** @param {string} day */
function waysToPlay(day) {
  const main = (/** @type {string} */ label) => h("button.button.main", null, label);
  if (firstResult(day)) return [...firstTry(day), passwordField(), main(t("daily.again"))];
  if (recall().days[day]) return [firstTryLine(t("daily.unfinished")), main(t("leftover.carry_on"))];
  return [h("p", null, t("daily.about")), guestNameField(), passwordField(), main(t("daily.play"))];
}

/** @param {string} named in the address; with no day it is today */
export function dayScreen(named) {
  const day = named || today();
  if (!isPlayable(day)) return door(t("daily.title"), t("refused.bad_day"), calendar(today()), homeButton());
  return door(
    t("daily.title"),
    inFull(day),
    h(
      "form.panel",
      // As on the home page, someone who plays alone may do without a name.
      { novalidate: true, onsubmit: submitted(({ name = "", password }) => playDay(day, name, password)) },
      waysToPlay(day),
    ),
    calendar(day),
    homeButton(),
  );
}

/** @param {View} view @param {{day: string, par: number}} daily */
export function dayResult(view, { day, par }) {
  const isPractice = view.game?.seat != null && !isFirstTry(view.room, day);
  return h(
    "section.panel.daily",
    null,
    h("h2", null, inFull(day)),
    isPractice && h("p", null, t("daily.practice", { result: resultText({ turns: turnsToWin(view), par }) })),
    firstTry(day),
    button(t("daily.calendar"), () => openCalendar(day), "chart"),
    h("p", null, t("daily.streak", { count: streak() })),
  );
}
