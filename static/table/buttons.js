// The buttons under the hand, which nothing ever covers.

import { h } from "../lib/dom.js";
import { catchable, exposures, legalMove, ownSeats, share } from "../store/queries.js";
import { recall } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { callUno, catchSomeone, draw, makeMove, nearsLastCard } from "./actions.js";
import { penaltyText } from "./arena/piles.js";

/** @param {string} key */
export const shortcut = (key) => ({
  "data-key": key,
  "aria-keyshortcuts": `${recall().singleKeys ? "" : "Alt+Shift+"}${key.toUpperCase()}`,
});

/** @param {View} view @param {Game} game */
export function buttons(view, game) {
  const { room } = view;
  const { catch_cards, catch_seconds } = room.rules;
  const rest = legalMove(game, "draw");
  const challenge = legalMove(game, "challenge");
  const mine = state.calling ? undefined : exposures(game).find(({ seat }) => ownSeats(game).includes(seat));
  const theirs = catchable(room, game);
  const restLabel = rest && game.pending ? penaltyText(game.pending) : t("action.draw");

  /** These two never wait at the gate: each is a race.
   * @param {string} name @param {string} label @param {() => void} onclick @param {{until: number} | undefined} exposure
   * @param {Props} props */
  const call = (name, label, onclick, exposure, props) =>
    catch_cards > 0 &&
    h(
      `button.action.${name}`,
      {
        onclick,
        "data-at-once": Boolean(exposure) || name === "uno",
        "data-urgent": Boolean(exposure),
        style: { "--left": exposure ? share(exposure.until, catch_seconds * 1000) : 1 },
        ...props,
      },
      label,
    );

  return h(
    ".actions",
    { role: "toolbar", "aria-label": t("table.actions") },
    call("catch", t("action.catch"), () => catchSomeone(room, game), theirs, shortcut("c")),
    h(
      ".middle",
      { "data-two": Boolean(challenge) },
      h(
        "button.action.rest",
        {
          off: !rest || Boolean(state.sent),
          "data-off": !rest || Boolean(room.paused),
          "data-hinted": Boolean(rest) && state.hint?.move.type === "draw",
          ...(!legalMove(game, "pass") && shortcut("d")),
          onclick: () => draw(game),
        },
        restLabel,
      ),
      challenge &&
        h(
          "button.action.rest.challenge",
          { "data-hinted": state.hint?.move.type === "challenge", onclick: () => makeMove(challenge) },
          t("action.challenge"),
        ),
    ),
    call("uno", t("action.uno"), () => callUno(room, game), mine, {
      translate: "no",
      ...shortcut("u"),
      "aria-pressed": state.armed || state.calling,
      "data-ready": nearsLastCard(room, game),
    }),
  );
}
