// The strip at the table and on the big screen in which notices, chat lines and tips pass, and cover nothing.

import { h } from "../lib/dom.js";
import { alerts, chatLines, SPOKEN } from "../room/notices.js";
import { isMyTurn } from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { shape } from "../ui/icons.js";
import { lastingNews, namesIn } from "./news.js";
import { tip } from "./tips.js";

/** @param {Room} room @param {Game} game */
function challengeTerms(room, { pending }) {
  const color = pending?.color;
  if (!color) return null;
  const text = t("table.judged", { name: namesIn(room)[pending.by], color: t(`color.${color}`) });
  return h("p.judged", null, h("span.pill.color", { "data-color": color }, shape(color)), text);
}

/** @param {View} view */
function advice(view) {
  const { room, game } = view;
  const text = state.hint && state.parts.advice?.adviceText(state.hint, namesIn(room), game?.pending);
  return state.hint ? text && h("p.advice", null, text) : tip(view);
}

/** One thing at a time. What is needed for my move goes before the chat, and a tip waits for a quiet moment.
 * @param {View} view @param {Game | null} game in play */
export function strip(view, game) {
  if (state.sheet) return h(".passing");
  const terms = game && challengeTerms(view.room, game);
  const pressing = alerts().find(Boolean) || (state.hint && advice(view)) || (isMyTurn(game) && terms);
  const [chat, lasting] = [chatLines(), game && lastingNews(view.room, game)];
  const recent = !pressing && (Number(lasting?.at) > Number(chat?.at) ? lasting : (chat ?? lasting))?.node;
  return h(".passing", null, h("div", SPOKEN, pressing || (!recent && (terms || advice(view)))), recent);
}
