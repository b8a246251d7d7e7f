// People joining this device, and leaving it.

import { sleep } from "../lib/time.js";
import { attempt, codeOf, explain, persist, request } from "../net/api.js";
import { dropSeat } from "../net/seats.js";
import { connect, myToken, send } from "../room/connection.js";
import { go } from "../room/route.js";
import { may } from "../store/queries.js";
import { dropPending, keepCompany, pendingToken, recall, remember, spotOf } from "../store/storage.js";
import { complain, notify, set, state } from "../store/store.js";
import { t } from "../store/words.js";

const ASK_AGAIN_MS = 500;

/** @template T @param {string} path @param {object} body @returns {Promise<T>} */
const post = (path, body) => persist(() => request(path, body));

/** @param {string} code @param {string} spot */
function welcome(code, spot) {
  keepCompany({ code, token: pendingToken(spot) });
  dropPending(spot);
  if (state.code !== code) return;
  set({ sheet: null });
  connect(code, recall().tokens[code]);
}

/** @param {string} name @param {string} avatar */
export const addPlayer = (name, avatar) =>
  attempt(`add ${name}`, async () => {
    const { code } = state;
    const spot = spotOf(code, name);
    await post(`/rooms/${code}/players`, { name, avatar, token: pendingToken(spot) });
    welcome(code, spot);
  });

/** Says "That's me" for them, which anyone here who may vouch confirms at once. @param {Player} player @param {View} view */
export const takeOver = ({ id, name }, view) =>
  attempt(`take ${id}`, async () => {
    const { room } = view;
    const spot = spotOf(room.code, name);
    const token = pendingToken(spot);
    /** @type {{number: number | null}} */
    const { number } = await post(`/rooms/${room.code}/knocks`, { player: id, token });
    if (number && may(view, "vouch")) send({ type: "vouch", knock: number, allow: true });
    else if (number) set({ knock: { number, name }, sheet: { name: "company" } });
    awaitAnswer(room.code, spot);
  });

/** @param {string} code @param {string} spot */
async function awaitAnswer(code, spot) {
  do await sleep(ASK_AGAIN_MS);
  while (state.code === code && state.knock && isAsked(state.knock.number));
  /** @type {Room | string} */
  const room = await request(`/rooms/${code}`, undefined, pendingToken(spot)).catch(codeOf);
  if (state.code !== code || !state.view) return;
  if (typeof room === "string" || room.knock) return awaitAnswer(code, spot);
  set({ knock: null });
  if (room.you) welcome(code, spot);
  else complain(t("knock.refused"));
}

/** @param {number} number */
const isAsked = (number) => state.view?.room.knocks.some((knock) => knock.number === number);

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
