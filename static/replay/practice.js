// Learning from a round: trying the coach's move, and watching a day's winning line.

import { attempt, request } from "../net/api.js";
import { loadPart } from "../net/parts.js";
import { mySecret } from "../room/connection.js";
import { go } from "../room/route.js";
import { shownReplay } from "../room/screen.js";
import { me } from "../store/queries.js";
import { keepSeat, recall } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { showReplay } from "./actions.js";

/** Goes to a new room at the remark's turn, with its move marked, unless the replay was closed meanwhile.
 * @param {Replay} replay @param {Advice & {step: number}} remark */
export const tryMove = ({ number }, remark) =>
  attempt("practice", async () => {
    const { code, view } = state;
    const { name, password } = recall();
    const body = { name: (view && me(view)?.name) || name || t("home.guest"), step: remark.step, password };
    /** @type {Seated} */
    const seat = await request(`/rooms/${code}/rounds/${number}/practice`, body, mySecret());
    if (state.code !== code || !shownReplay()) return;
    keepSeat(seat);
    await go(`/r/${seat.code}`);
    if (state.code === seat.code) set({ hint: remark });
  });

/** @param {string} day */
export const openWinningLine = (day) =>
  attempt(`line ${day}`, async () => {
    const askedAt = location.href;
    /** @type {OpenRound} */
    const round = await request(`/daily/${day}/steps`);
    await loadPart("replay");
    round.players[0] = t("coach.title");
    if (location.href === askedAt)
      showReplay({ day, number: 0, step: 0, round, pieces: [round.steps], seat: 0, remarks: [] });
  });
