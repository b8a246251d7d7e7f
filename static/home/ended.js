// Why this page is not in the room.

import { h, submitted } from "../lib/dom.js";
import { attempt, request } from "../net/api.js";
import { nameIsGone } from "../room/actions.js";
import { homeButton } from "../room/bars.js";
import { send } from "../room/connection.js";
import { go, tidyCode } from "../room/route.js";
import { recall, remember, shownCode, without } from "../store/storage.js";
import { state } from "../store/store.js";
import { refusalText, t } from "../store/words.js";
import { button, mainButton, textField } from "../ui/controls.js";
import { door } from "./door.js";

const NO_WAY_BACK = ["no_such_room", "room_unreadable", "not_found", "deleted", "gone", "no_such_party"];

/** For someone who has left, or was removed. */
const forgetFormerSeat = () =>
  attempt("forget", async () => {
    const { code } = state;
    const token = recall().former[code];
    await request(`/rooms/${code}/forget`, {}, token);
    await nameIsGone(code, token);
  });

/** This browser has a seat, and the token of an earlier one. The server says if both are one person's. */
export function showFormerToken() {
  const { code, view } = state;
  const dropToken = () => remember({ former: without(recall().former, code) });
  for (const as of view?.here ?? [undefined])
    send({ type: "was_here", token: recall().former[code], as }, (refusal) => refusal || dropToken());
}

const passForm = () =>
  h(
    "form.panel.inline",
    { onsubmit: submitted(({ code }) => go(`/r/${state.code}/tv#screen=${tidyCode(code)}`, true)) },
    textField(t("private.pass"), { name: "code", required: true, autocomplete: "off", "data-focus": true }),
    h("button.button", null, t("tv.show")),
  );

export const forgetting = () =>
  recall().former[state.code] &&
  h(
    "details.panel",
    null,
    h("summary", null, t("me.forget")),
    h("p", null, t("me.forget.gone")),
    button(t("delete"), forgetFormerSeat, "close"),
  );

/** @param {string} why */
export function ended(why) {
  if (why === "private" && state.bigScreen) return door(t("private.title"), t("private.ask"), passForm());
  const again = why === "taken_over" ? t("ended.play_here") : t(state.partyCode ? "party.back" : "ended.again");
  const title =
    state.partyCode && why !== "taken_over" ? t("party.title", { code: shownCode(state.partyCode) }) : t("ended.title");
  const back = !NO_WAY_BACK.includes(why) && mainButton(again, () => go(`/r/${state.partyCode || state.code}`, true));
  return door(title, refusalText(why), h(".panel", null, back, homeButton()), back && forgetting());
}

export { RARE_REFUSALS } from "../store/rare-refusals.js"; // for their words
