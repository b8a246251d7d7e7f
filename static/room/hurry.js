// Hurrying someone who is idle: the player on turn or, between rounds, the host.

import { h } from "../lib/dom.js";
import { isHere, isHost, may, playerOf, secondsTo } from "../store/queries.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { sends } from "./connection.js";

/** @param {View} view @param {number | null | undefined} from @param {string | undefined} slow who would be hurried */
export function hurryButton(view, from, slow) {
  const isTime = from && !secondsTo(from);
  return isTime && may(view, "hurry") && !isHere(view, slow) ? button(t("turn.hurry"), sends({ type: "hurry" })) : null;
}

/** A host who is connected loses the role only by being hurried. @param {View} view */
export const isHurriedHost = (view) => Boolean(view.room.host_passes_at) && isHost(view);

/** For a host who has been hurried, or whose role has been lent since. @param {View} view */
export function idleHostCall(view) {
  const { host, own_host, host_passes_at } = view.room;
  const isHurried = isHurriedHost(view);
  if (!isHurried && (host === own_host || !isHere(view, own_host))) return null;
  return h(
    ".knock",
    { key: "idle" },
    h("b", null, isHurried ? t("hurried.host") : t("event.host", playerOf(view.room, host))),
    isHurried && h("span", { role: "timer" }, t("hurried.count", { count: secondsTo(Number(host_passes_at)) })),
    h(".buttons", null, button(t("hurried.here"), sends({ type: "back", as: isHurried ? host : own_host }), "check")),
  );
}
