// The deals of the day that this browser has played. A day is a date in the player's own calendar.

import { recall, remember } from "./storage.js";

/** @param {Date} date */
export const dayOf = (date) =>
  new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);

export const today = () => dayOf(new Date());

/** @param {string} day */
export const pathOfDay = (day) => `/#day=${day}`;

/** How the first try ended, with 0 turns for no win. One whose seat is gone is lost. @param {string} day */
export function firstResult(day) {
  const first = recall().days[day];
  const isOver = first && (first.turns !== undefined || !recall().tokens[first.code]);
  return isOver ? { par: first.par, turns: first.turns ?? 0 } : null;
}

/** @param {Room} room @param {string} day */
export const isFirstTry = ({ code, round }, day) =>
  recall().days[day]?.code === code && recall().days[day].round === round;

/** @param {View} view */
export const turnsToWin = ({ room, you }) => (room.result?.winners.includes(you ?? "") && room.turns) || 0;

/** Keeps the first try, from its deal on, so that walking away from a bad one wins no second.
 * @param {View} view */
export function noteFirstTry(view) {
  const { daily, code, round, status, first_try } = view.room;
  if (!daily || view.game?.seat == null || !(first_try || recall().days[daily.day])) return;
  const { day, par } = daily;
  /** @param {FirstTry} first */
  const keep = (first) => remember({ days: { ...recall().days, [day]: first } });
  // A link from further east may be played a day early, which must not cost the streak that day.
  if (!recall().days[day]) keep({ code, round, par, onTheDay: day >= today() });
  const first = recall().days[day];
  if (first.turns !== undefined) return;
  if (!isFirstTry(view.room, day)) keep({ ...first, turns: 0 });
  else if (status !== "playing") keep({ ...first, turns: turnsToWin(view) });
}
