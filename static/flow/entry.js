// What a tap outside a room does: making one, joining one, or asking for a seat. And leaving.

import { attempt, codeOf, persist, request } from "../net/api.js";
import { openEarly } from "../net/socket.js";
import { keepSeat, keepSpare, pendingToken, recall, remember, without } from "../state/memory.js";
import { rememberedRules, ruleNamed } from "../state/rules.js";
import { me, set, state, whyClosed } from "../state/state.js";
import { t } from "../state/words.js";
import { explain, myToken, send } from "./room.js";
import { go, route, tidyCode } from "./route.js";
import { dropSeat } from "./seats.js";

const TRIES = 3;

/** @param {string} name @param {Chosen} rules @param {string} [typedPassword] */
async function makeRoom(name, rules, typedPassword) {
  const password = typedPassword || recall().password || undefined;
  try {
    /** @type {Seated} */
    const seat = await request("/rooms", { name, rules, password });
    keepSeat(seat);
    remember({ password: password ?? "" });
    set({ asksPassword: false });
    await go(`/r/${seat.code}`);
  } catch (error) {
    if (codeOf(error) === "bad_password") set({ asksPassword: true });
    throw error;
  }
}

/** @param {string} name @param {string} [password] */
export const createRoom = (name, password) =>
  attempt(async () => {
    const known = Object.entries(rememberedRules()).filter(([rule]) => ruleNamed(rule));
    await makeRoom(name, Object.fromEntries(known), password);
    remember({ name });
  });

/** @param {string} name may be empty @param {string} [password] */
export const playBots = (name, password) =>
  attempt(async () => {
    const { deck, bots, level, pace } = recall().solo;
    const usual = Number(ruleNamed("seats").default);
    const seats = Math.max(usual, Math.min(bots + 2, mostSeats())); // one is left for a guest
    await makeRoom(name.trim() || t("home.guest"), { deck, turn_seconds: 0, seats }, password);
    if (name.trim()) remember({ name });
    for (let added = 0; added < bots; added++) send({ type: "add_bot", level });
    send({ type: "set_room", pace });
    send({ type: "start" });
  });

export const mostSeats = () => Math.max(...ruleNamed("seats").values.map(Number));

/** @param {string} code @param {string} name */
async function join(code, name) {
  if (recall().tokens[code]) return; // it is on its way in
  const body = { name, token: pendingToken(code) };
  openEarly(code);
  keepSeat(
    await persist(
      () => request(`/rooms/${code}/players`, body),
      (tries) => tries < TRIES,
    ),
  );
  remember({ name });
  if (state.code === code) await go(`/r/${code}`, true);
}

/** @param {string} name */
export const joinRoom = (name) => attempt(() => join(state.code, name));

/** With a name, the seat is taken at once, unless it may be one of the room's own people.
 * @param {string} typed @param {string} name */
export const enterCode = (typed, name) =>
  attempt(async () => {
    /** @type {Room} */
    const room = await request(`/rooms/${tidyCode(typed)}`);
    const seatLink = typed.match(/#move=[\w-]+/)?.[0] ?? "";
    await go(`/r/${room.code}${state.bigScreen ? "/tv" : seatLink}`);
    const isKnown = room.players.some((one) => !one.left && one.name.toLowerCase() === name.trim().toLowerCase());
    if (name.trim() && state.preview && !seatLink && !isKnown && !whyClosed(room)) await join(room.code, name);
  });

/** "That's me". @param {Player} player */
export const knock = ({ id }) =>
  attempt(async () => {
    const body = { player: id, token: pendingToken(state.code) };
    await persist(
      () => request(`/rooms/${state.code}/knocks`, body),
      (tries) => tries < TRIES,
    );
    await route();
  });

export function stopKnocking() {
  remember({ pending: without(recall().pending, state.code) });
  route();
}

/** @param {{token: string}} spare */
export function switchSeat({ token }) {
  const { code, view } = state;
  const own = { token: recall().tokens[code], name: (view && me(view)?.name) ?? "" };
  keepSeat({ code, token });
  keepSpare(code, own);
  route();
}

/** @param {"leave" | "forget"} type */
export function leaveRoom(type) {
  const [{ code }, token = ""] = [state, myToken()];
  send({ type }, (refusal) => {
    if (refusal) return explain(refusal);
    dropSeat({ code, token });
    // Joining with it again brings the points back.
    if (type === "leave") remember({ pending: { ...recall().pending, [code]: token } });
    go("/");
  });
}
