// A seat link, opened in a browser that has a seat in that room already.

import { h } from "../lib/dom.js";
import { attempt, persist } from "../net/api.js";
import { claimSeat, describe, go, route } from "../room/route.js";
import { dropPending, keepCompany, keepSpare, recall, remember } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, mainButton } from "../ui/controls.js";
import { door } from "./door.js";

/** Opens a seat link, and keeps this browser's own seat as a spare. @param {{key: string, holder: string}} link */
async function takeOtherSeat({ key, holder: name }) {
  const { code } = state;
  const token = recall().tokens[code];
  const seat = await persist(() => claimSeat(code, key));
  if (seat) keepSpare(code, { token, name });
  if (seat && !(await describe(code, token).catch(() => ({ you: true }))).you) dropSpare(code, token);
  await route();
}

/** Opens a seat link for someone who is to share this device. @param {{key: string}} link */
async function takeBothSeats({ key }) {
  const { code } = state;
  const seat = await persist(() => claimSeat(code, key, keepCompany));
  if (seat) dropPending(code);
  await route();
}

/** The link was for that very seat. @param {string} code @param {string} token */
function dropSpare(code, token) {
  const { spares } = recall();
  remember({ spares: { ...spares, [code]: spares[code].filter((spare) => spare.token !== token) } });
}

/** @param {{key: string, holder: string}} link */
export const twoSeats = (link) =>
  door(
    t("rival.title"),
    t("rival.text", { name: link.holder }),
    h(
      ".panel",
      null,
      mainButton(t("rival.keep", { name: link.holder }), () => go(`/r/${state.code}`, true)),
      button(t("rival.take"), () => attempt("claim", () => takeOtherSeat(link))),
      button(t("device.both"), () => attempt("claim", () => takeBothSeats(link)), "people"),
    ),
  );
