// Leaving a room, and moving or changing the seat that this browser has there.
import { attempt, explain, request } from "../net/api.js";
import { dropSeat } from "../net/seats.js";
import { me } from "../store/queries.js";
import { keepSeat, keepSpare, recall, remember, without } from "../store/storage.js";
import { notify, set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { myToken, send } from "./connection.js";
import { go, route } from "./route.js";
import { forgetSpoken } from "./screen-reader.js";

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
    if (type === "forget") nameIsGone(code);
    else go("/");
  });
}

/** @param {string} code @param {string} [token] to ask with, so that being forgotten does not undo a removal or a no */
export async function nameIsGone(code, token) {
  const { former, pending } = recall();
  const others = without(pending, code);
  remember({ name: "", former: without(former, code), pending: token ? { ...others, [code]: token } : others });
  forgetSpoken();
  await go("/");
  notify(t("me.forgotten"));
}

/** @param {string} player */
export const offerSeat = (player) =>
  attempt(`link ${player}`, async () => {
    const asked = state.sheet;
    /** @type {Link} */
    const link = await request(
      `/rooms/${state.code}/transfers`,
      { player },
      myToken(player, `${state.view?.room.host}`),
    );
    if (state.sheet === asked) set({ sheet: { name: "transfer", link } });
  });
