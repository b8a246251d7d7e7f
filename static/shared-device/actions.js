// People joining this device, and leaving it.

import { sleep } from "../lib/time.js";
import { attempt, codeOf, explain, persist, request } from "../net/api.js";
import { dropSeat } from "../net/seats.js";
import { connect, loadSharing, myToken, send, tellIfRenamed } from "../room/connection.js";
import { go } from "../room/route.js";
import { may, mayVouch, playerOf } from "../store/queries.js";
import { dropPending, keepCompany, pendingToken, recall, remember, spotOf } from "../store/storage.js";
import { complain, notify, set, state } from "../store/store.js";
import { t } from "../store/words.js";

const ASK_AGAIN_MS = 500;

/** @template T @param {string} path @param {object} body @returns {Promise<T>} */
const post = (path, body) => persist(() => request(path, body));

/** @param {string} code @param {string} spot @param {string} [name] */
async function welcome(code, spot, name) {
  keepCompany({ code, token: pendingToken(spot) });
  dropPending(spot);
  await loadSharing(); // or a tap would find no connection meanwhile
  if (state.code !== code) return;
  set({ sheet: null });
  tellIfRenamed(name);
  connect(code, recall().tokens[code]);
}

/** Anyone here who may answer does so at once.
 * @param {{player: string} | {name: string}} wish @param {string} spot @param {boolean} mayAnswer @param {string} [name] of the seat */
async function knock(wish, spot, mayAnswer, name) {
  const { code } = state;
  /** @type {{number: number | null}} */
  const { number } = await post(`/rooms/${code}/knocks`, { ...wish, token: pendingToken(spot) });
  if (number && mayAnswer) send({ type: "vouch", knock: number, allow: true });
  else if (number) set({ knock: { number, name }, sheet: { name: "company" } });
  awaitAnswer(code, spot);
}

/** @param {string} name @param {string} avatar @param {View} view */
export const addPlayer = (name, avatar, view) =>
  attempt(`add ${name}`, async () => {
    const { code } = state;
    const spot = spotOf(code, name);
    try {
      /** @type {Sent.Seated} */
      const seat = await post(`/rooms/${code}/players`, { name, avatar, token: pendingToken(spot) });
      await welcome(code, spot, seat.name);
    } catch (error) {
      if (!["room_locked", "room_full"].includes(codeOf(error))) throw error;
      await knock({ name }, spot, may(view, "let_in"));
    }
  });

/** Says "That's me" for them. @param {Player} player @param {View} view */
export const takeOver = ({ id, name }, view) =>
  attempt(`take ${id}`, () => knock({ player: id }, spotOf(state.code, name), mayVouch(view), name));

/** @param {string} code @param {string} spot */
async function awaitAnswer(code, spot) {
  do await sleep(ASK_AGAIN_MS);
  while (state.code === code && state.knock && isAsked(state.knock.number));
  /** @type {Room | string} */
  const room = await request(`/rooms/${code}`, undefined, pendingToken(spot)).catch(codeOf);
  if (state.code !== code || !state.view) return;
  if (typeof room === "string" || room.knock) return awaitAnswer(code, spot);
  set({ knock: null });
  if (room.you) welcome(code, spot, playerOf(room, room.you)?.name);
  else complain(t("door.refused"));
}

/** @param {number} number */
function isAsked(number) {
  const { knocks = [], askers = [] } = state.view?.room ?? {};
  return [...knocks, ...askers].some((one) => one.number === number);
}

/** @param {"leave" | "forget"} type @param {Player[]} players some of the device's, or all */
export function leaveDevice(type, players) {
  const { code, view } = state;
  const areAll = players.length === view?.here?.length;
  let staying = players.length;
  for (const [index, { id, name }] of players.entries()) {
    const token = `${myToken(id)}`;
    send({ type, as: id }, (refusal) => {
      if (refusal) return explain(refusal);
      dropSeat({ code, token });
      const spot = areAll && !index ? code : spotOf(code, name);
      if (type === "leave") remember({ pending: { ...recall().pending, [spot]: token } });
      else notify(t("me.forgotten"));
      if (areAll && !--staying) go("/");
    });
  }
}
