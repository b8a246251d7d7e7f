// What calls someone back to the page: the tab's title, a sound and a notification.
// All of it follows from the table as it is now, so none of it outlives its cause.

import { find } from "../lib/dom.js";
import { plain } from "../lib/text.js";
import { showNotification } from "../net/service-worker.js";
import { isHurriedHost } from "../room/hurry.js";
import { turnText } from "../room/screen-reader.js";
import { isAwaited, isHost, isShared, me, present } from "../store/queries.js";
import { shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { sound } from "../ui/sound.js";

/** The people of the last drawing, and those whom the host has seen. @type {{here: string[], seen: string[]} | null} */
let company = null;
let titled = ""; // the page's own title may be a translator's
let soundedFor = ""; // the round of a turn, or the hurry, that has had its sound
let rangFor = ""; // the question at the door that has

/** Those who have come since the host last looked at the page. @param {View | null} view @param {boolean} isLooking */
function newcomers(view, isLooking) {
  const people = view ? present(view.room).filter(({ bot }) => !bot) : [];
  const [here, before] = [people.map(({ id }) => id), company];
  const seen = before && view && isHost(view) && !isLooking ? before.seen : here;
  if (before && view && isHost(view) && here.some((id) => !before.here.includes(id))) sound("newcomer");
  company = view && { here, seen };
  return people.filter(({ id }) => !seen.includes(id));
}

/** Called after each drawing. */
export function callAttention() {
  const { view } = state;
  const isLooking = !document.hidden && document.hasFocus();
  const turn = view && (isAwaited(view) || (view.cover?.isOnTurn && !view.room.paused)) ? view.game : null;
  const hurry = view && isHurriedHost(view) && t("hurried.host");
  const cause = turn?.commit || hurry || "";
  if (cause && cause !== soundedFor) sound("turn");
  soundedFor = cause;
  const asking = find(".knock[data-door] > b")?.textContent ?? "";
  if (asking && asking !== rangFor) sound("newcomer");
  rangFor = asking;

  const sureTurn = state.trouble ? null : turn;
  const newcomer = newcomers(view, isLooking).pop();
  const named = view && isShared(view) && t("cover.pass", { name: me(view)?.name });
  const news = sureTurn ? named || t("turn.yours") : hurry || asking || (newcomer && t("title.joined", newcomer));
  const title = [news, view?.room.title || shownCode(view?.room.party?.code || state.code), "Lastcard"]
    .filter(Boolean)
    .join(" · ");
  if (title !== titled) document.title = plain(title);
  titled = title;
  showNotification(sureTurn && !isLooking ? named || turnText(sureTurn) : "");
}
