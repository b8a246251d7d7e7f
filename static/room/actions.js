// Leaving a room, and moving or changing the seat that this browser has there.
import { attempt, explain, request } from "../net/api.js";
import { dropSeat } from "../net/seats.js";
import { me } from "../store/queries.js";
import { keepSeat, keepSpare, recall, remember, without } from "../store/storage.js";
import { notify, set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { myToken, send } from "./connection.js";
import { go, route } from "./route.js";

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

/** @param {string} code */
export async function nameIsGone(code) {
  const { former, pending } = recall();
  remember({ name: "", former: without(former, code), pending: without(pending, code) });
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
