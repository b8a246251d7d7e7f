// What floats over every screen: trouble, short news, and someone asking for their seat.

import { h } from "../base/dom.js";
import { send } from "../flow/room.js";
import { button } from "../parts/controls.js";
import { me, playerOf, state } from "../state/state.js";
import { t } from "../state/words.js";

/** @param {View} view */
function knocking(view) {
  const [knock] = view.room.knocks;
  if (!knock || !me(view)?.vouches) return null;
  const answers = (/** @type {boolean} */ allow) => () => send({ type: "vouch", knock: knock.number, allow });
  return h(
    ".knock",
    { key: knock.number },
    h("b", null, t("knock.question", { name: playerOf(view.room, knock.player)?.name, count: knock.number })),
    h(".buttons", null, button(t("knock.no"), answers(false)), button(t("knock.yes"), answers(true), "check")),
  );
}

export function notices() {
  const { view, notice, trouble, waiting } = state;
  return h(
    ".notices",
    { role: "status" },
    trouble ? h("p.trouble", null, t(`trouble.${trouble}`)) : waiting && h("p.notice", null, t("trouble.waiting")),
    notice && h("p.notice", { key: notice }, notice),
    view && !state.ended && knocking(view),
  );
}
