// What the table asks of its host: to show that they are there, or to let someone play relaxed.

import { h } from "../lib/dom.js";
import { isHere, may, playerOf, secondsTo } from "../store/queries.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { send, sends } from "./connection.js";
import { isHurriedHost } from "./hurry.js";
import { relaxing } from "./relaxed.js";

/** @param {View} view */
export function relaxRequest(view) {
  const asker = state.wantRelaxed.map((id) => playerOf(view.room, id)).find((one) => one && !one.relaxed && !one.left);
  if (!asker || !may(view, "set_player")) return null;
  return relaxQuestion(asker.id, asker.name, (allows) => () => {
    if (allows) send(relaxing(asker.id));
    set({ wantRelaxed: state.wantRelaxed.filter((id) => id !== asker.id) });
  });
}

/** For a party's organiser too. @param {string} id @param {string} name @param {(allows: boolean) => () => void} answers */
export const relaxQuestion = (id, name, answers) =>
  h(
    ".knock",
    { key: id },
    h("b", null, t("event.asked_relaxed", { name })),
    h(".buttons", null, button(t("knock.no"), answers(false)), button(t("relaxed.allow"), answers(true), "check")),
  );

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
