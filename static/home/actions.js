// What a tap outside a room does: making one, joining one, or asking for a seat.

import { address } from "../lib/site.js";
import { attempt, codeOf, persist, request } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { openEarly } from "../net/socket.js";
import { send, tellIfRenamed } from "../room/connection.js";
import { go, route, tidyCode, whileHere } from "../room/route.js";
import { firstResult } from "../store/days.js";
import { whyClosed } from "../store/queries.js";
import { rememberedRules, ruleNamed } from "../store/rules.js";
import { keepSeat, pendingToken, recall, remember } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";

/** Makes a room or a party. A password that works is remembered, and the page asks for one that does not.
 * @param {string} path @param {object} terms @param {string} [typedPassword] */
export async function requestNew(path, terms, typedPassword) {
  const password = typedPassword || recall().password || undefined;
  try {
    /** @type {Seated} */
    const made = await request(path, { ...terms, password });
    remember({ password: password ?? "" });
    set({ asksPassword: false });
    return made;
  } catch (error) {
    if (codeOf(error).endsWith("_password")) set({ asksPassword: true });
    throw error;
  }
}

/** Whoever has gone elsewhere meanwhile stays there, and finds the room under "Your rooms".
 * @param {string} path @param {object} terms @param {string | undefined} password
 * @param {Command[]} commands the first that its host gives */
export async function makeRoom(path, terms, password, ...commands) {
  const isHere = whileHere();
  const seat = await requestNew(path, terms, password);
  keepSeat(seat);
  if (!isHere()) return;
  await go(`/r/${seat.code}`);
  for (const command of commands) send(command);
}

/** @param {string} name @param {string} [password] */
export const createRoom = (name, password) =>
  attempt("create", async () => {
    const known = Object.entries(rememberedRules()).filter(([rule]) => ruleNamed(rule));
    await makeRoom("/rooms", { name, rules: Object.fromEntries(known) }, password);
    remember({ name });
  });

/** @param {string} name may be empty @param {string} [password] */
export const playBots = (name, password) =>
  attempt("bots", async () => {
    const { deck, bots, level, pace } = recall().solo;
    const terms = { name: name.trim() || t("home.guest"), rules: { deck, turn_seconds: 0 } };
    const addBots = Array(bots).fill({ type: "add_bot", level, add_seat: true });
    await makeRoom("/rooms", terms, password, ...addBots, { type: "set_room", pace }, { type: "start" });
    if (name.trim()) remember({ name });
  });

/** A first try that was left unfinished goes on. @param {string} day @param {string} name @param {string} [password] */
export const playDay = (day, name, password) =>
  attempt(`day ${day}`, async () => {
    const first = recall().days[day];
    if (first && !firstResult(day)) return go(`/r/${first.code}`);
    const terms = {
      name: name.trim() || recall().name || t("home.guest"),
      rules: {},
      daily: day,
      practice: Boolean(first),
    };
    await makeRoom("/rooms", terms, password, { type: "set_room", pace: recall().solo.pace }, { type: "start" });
    if (name.trim()) remember({ name });
  });

/** Whoever has been here comes back with the same token, and so as the same person.
 * @param {string} code @param {string} name @param {boolean} unless_away someone of that name is */
async function join(code, name, unless_away = true) {
  if (recall().tokens[code]) return; // it is on its way in
  const body = { name, token: pendingToken(code, recall().former[code]), unless_away };
  /** @type {Promise<Sent.Seated>} */
  const joining = persist(() => request(`/rooms/${code}/players`, body));
  openEarly(code);
  const seat = await joining.catch(async (error) => (await loadPart("asking")).askInstead(error, code, name));
  if (!seat) return;
  keepSeat(seat);
  remember({ name });
  if (state.code !== code) return;
  tellIfRenamed(seat.name);
  // With no new address to wait for, the socket says hello before the page is drawn again.
  await (location.href === address(`/r/${code}`) ? route() : go(`/r/${code}`, true));
}

/** @param {string} name @param {boolean} [unlessAway] */
export const joinRoom = (name, unlessAway) => attempt(`join ${state.code}`, () => join(state.code, name, unlessAway));

/** With a name, the seat is taken at once, unless one has to ask for it.
 * @param {string} typed @param {string} name */
export const enterCode = (typed, name) =>
  attempt(`code ${typed}`, async () => {
    const ofNoRoom = typed.match(/#(?:bundle|try)=[\w-]+/);
    if (ofNoRoom) return go(`/${ofNoRoom}`);
    const isHere = whileHere();
    /** @type {Room | null} */
    const room = await request(`/rooms/${tidyCode(typed)}`).catch((error) => {
      if (codeOf(error) === "party") return null;
      throw error;
    });
    if (!isHere()) return;
    if (name.trim()) remember({ name }); // for the join screen, if it stops there
    const seatLink = typed.match(/#(move|organise)=[\w-]+/)?.[0] ?? "";
    await go(`/r/${room?.code ?? tidyCode(typed)}${state.bigScreen ? "/tv" : seatLink}`);
    if (!room) return;
    const isAtDoor = state.screen.name === "join";
    if (name.trim() && isAtDoor && !seatLink && !whyClosed(room)) await join(room.code, name);
  });
