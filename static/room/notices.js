// What passes: trouble, a refusal, a chat line, and someone asking at the door. These float at the top of a
// screen that has no strip for them.

import { h } from "../lib/dom.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { send } from "./connection.js";

const [CHAT_MS, TV_CHAT_MS] = [4000, 8000];
// The announcer reads these out, in their place among the news.
export const SPOKEN = { role: "status", "aria-live": "off" };

/** @param {View} view */
const knocking = (view) => state.parts.askers?.nextQuestion(view, (vouch) => send({ type: "vouch", ...vouch }));

/** The most pressing first. */
export function alerts() {
  const { view, notice, trouble, slowRequests } = state;
  const forHost = state.parts.hostQuestions;
  return [
    notice && h("p.notice", { key: notice, onclick: () => set({ notice: "" }) }, notice),
    trouble
      ? h("p.trouble", null, t(`trouble.${trouble}`))
      : slowRequests > 0 && h("p.notice", null, t("trouble.waiting")),
    view && (forHost?.idleHostCall(view) ?? knocking(view) ?? forHost?.relaxRequest(view)),
    state.parts.party?.partyNotice(),
    state.parts.reach?.addressNews(),
  ];
}

/** The newest lines, the oldest at the top. The announcer has read them out. */
export function chatLines() {
  const lines = state.said.filter(({ at }) => Date.now() - at < (state.bigScreen ? TV_CHAT_MS : CHAT_MS));
  if (!lines.length || state.sheet?.name === "talk") return null;
  const node = h(
    ".said",
    { "data-passes": true, "aria-hidden": true, onclick: () => set({ said: [] }) },
    lines.map(({ event: { count, name, text } }) =>
      h("p.bubble", { key: count }, h("b", null, h("bdi", null, name)), " ", h("bdi", { translate: "yes" }, text)),
    ),
  );
  return { at: lines[lines.length - 1].at, node };
}

/** @param {boolean} hasStrip */
export const notices = (hasStrip) =>
  h(".notices", SPOKEN, hasStrip && !state.sheet ? null : [...alerts(), !state.sheet && chatLines()?.node]);
