// Hurrying someone who is idle: the player on turn or, between rounds, the host.

import { isHere, isHost, may, secondsTo } from "../store/queries.js";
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
