// The strip at the table and on the big screen in which notices, chat lines and tips pass, and cover nothing.

import { h } from "../lib/dom.js";
import { alerts, chatLines, SPOKEN } from "../room/notices.js";
import { isMyTurn, reader } from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { shape } from "../ui/icons.js";
import { lastingNews, namesIn } from "./news.js";
import { tip } from "./tips.js";

/** @param {Room} room @param {Game} game */
function challengeTerms(room, { pending }) {
  const color = pending?.color;
  if (!color) return null;
  const key = reader(state.view)?.seat === pending.by ? "table.judged.you" : "table.judged";
  const text = t(key, { name: namesIn(room)[pending.by], color: t(`color.${color}`) });
  return h("p.judged", null, h("span.pill.color", { "data-color": color }, shape(color)), text);
}

/** @param {View} view */
function advice(view) {
  const { room, game } = view;
  const text = state.hint && state.parts.advice?.adviceText(state.hint, namesIn(room), game?.pending);
  return state.hint ? text && h("p.advice", null, text) : tip(view);
}

/** One thing at a time. What is needed for my move goes before the chat, and a tip or a reply waits for a quiet moment.
 * @param {View} view @param {Game | null} game in play */
export function strip(view, game) {
  if (state.sheet) return h(".passing");
  const { scenes } = state.parts;
  const tray = !state.trouble && scenes?.tray(view);
  if (tray) return h(".passing", null, h("div", SPOKEN), tray);
  const terms = game && challengeTerms(view.room, game);
  const pressing = alerts().find(Boolean) || (state.hint && advice(view)) || (isMyTurn(game) && terms);
  const [chat, lasting] = [chatLines(), game && lastingNews(view.room, game)];
  const recent = !pressing && (Number(lasting?.at) > Number(chat?.at) ? lasting : (chat ?? lasting))?.node;
  const spoken = pressing || (!recent && (terms || advice(view)));
  return h(".passing", null, h("div", SPOKEN, spoken), recent || (!spoken && scenes?.replies(view)));
}
