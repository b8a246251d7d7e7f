// Outside a room or a party, for whoever cannot simply walk in: saying who they are, and waiting for the answer.

import { h } from "../lib/dom.js";
import { attempt, codeOf, persist, request } from "../net/api.js";
import { go, route } from "../room/route.js";
import { showScreen } from "../room/screen.js";
import { pathOfDay } from "../store/days.js";
import { isFixedTable, playerOf } from "../store/queries.js";
import { pendingToken, recall, remember } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, mainButton } from "../ui/controls.js";
import { joinRoom } from "./actions.js";
import { door, lostSeat } from "./door.js";

/** The id that comes with `namesake_away`, if that is the refusal. @param {unknown} error */
export const namesakeIn = (error) => codeOf(error).match(/^p\d+$/)?.[0];

/** @param {string} title @param {{number: number, name?: string}} knock with the name of the seat that it asks for
 * @param {() => void} cancel */
export const waitingScreen = (title, { number, name }, cancel) =>
  door(
    title,
    name ? t("knock.waiting", { name }) : t("door.waiting"),
    h(".panel", null, h("b.knock-number", null, number), button(t("cancel"), cancel)),
  );

/** Whoever types the name of someone away is most likely them, and would lose their points by joining.
 * @param {string} title @param {import("./door.js").Absentee} person @param {() => void} claim
 * @param {() => void} joinAnyway @param {Child} [more] */
export const namesakeScreen = (title, person, claim, joinAnyway, more) =>
  door(
    t("knock.title"),
    title,
    h(".panel", null, h("ul", null, lostSeat(person, claim)), button(t("knock.other"), joinAnyway), more),
  );

/** @param {string} code @param {{player: string} | {name: string}} wish */
async function knock(code, wish) {
  await persist(() => request(`/rooms/${code}/knocks`, { ...wish, token: pendingToken(code) }));
  if (state.code === code) await route();
}

/** "That's me". @param {string} player */
export const claim = (player) => attempt(`knock ${player}`, () => knock(state.code, { player }));

/** The token stays, since it may be all that says who this is. */
function stopKnocking() {
  const { code, knock } = state;
  const path = `/rooms/${code}/knocks/${knock?.number}`;
  attempt(path, () => request(path, undefined, recall().pending[code], "DELETE").then(route));
}

/** @param {unknown} error why joining was refused @param {string} code @param {string} name */
export async function askInstead(error, code, name) {
  const [id, { screen }] = [namesakeIn(error), state];
  if (!id && !["room_locked", "room_full"].includes(codeOf(error))) throw error;
  remember({ name });
  if (!id) await knock(code, { name });
  else if (screen.name === "join" && state.code === code) showScreen({ ...screen, namesake: { id, name } });
}

/** What takes the place of the join screen, if anything does. @param {JoinScreen} screen @param {string} title */
export function question({ room, namesake }, title) {
  if (state.knock) return waitingScreen(title, state.knock, stopKnocking);
  if (!namesake) return null;
  const person = playerOf(room, namesake.id) ?? namesake; // a private room shows nobody
  return namesakeScreen(
    title,
    person,
    () => claim(namesake.id),
    () => joinRoom(namesake.name, false),
  );
}

/** What takes the place of "Join". A day's table is for one, but a friend can play the same cards.
 * @param {JoinScreen} screen */
export function askButton({ room, wasRefused }) {
  const { daily } = room;
  if (daily) return [mainButton(t("daily.title"), () => go(pathOfDay(daily.day), true))];
  if (room.party) return [h("p", null, t("refused.party_table"))];
  if (isFixedTable(room)) return [h("p", null, t("refused.fixed_table"))];
  const why = room.locked ? t("door.locked") : t("door.full");
  return [!wasRefused && h("p", null, why), h("button.button.main", null, t("door.ask"))];
}

/** @param {JoinScreen} screen */
export const refusalNote = ({ wasRefused }) => wasRefused && h("p.panel", { role: "status" }, t("door.refused"));
