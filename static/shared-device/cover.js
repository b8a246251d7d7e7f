// Lies where the hand would be, while a shared device goes from one person to the next.

import { h } from "../lib/dom.js";
import { liftCover } from "../room/connection.js";
import { me } from "../store/queries.js";
import { state } from "../store/store.js";
import { eventText, t } from "../store/words.js";
import { namesIn } from "../table/news.js";
import { briefName } from "../ui/names.js";
import { avatar } from "../ui/people.js";

/** After a reload, their own last move stands for their last look. @param {Player} player @param {number} since */
function missed({ seat }, since) {
  const events = state.log.filter(({ version }) => version > since).map(({ event }) => event);
  const own = events.map((event) => event.seat === seat && (event.type === "played" || event.type === "passed"));
  return since ? events : events.slice(own.lastIndexOf(true) + 1);
}

/** @param {View} view */
export function cover(view) {
  const [player, names] = [me(view), namesIn(view.room)];
  if (!player || !view.cover) return null;
  const lines = missed(player, view.cover.since).flatMap((event) => eventText(event, names) || []);
  return h(
    "section.cover",
    { key: player.id },
    h("h2", null, t("cover.pass", { name: briefName(view.room, player.name) })),
    h(
      ".lifting",
      { role: "toolbar" }, // so that U and C get past a screen reader
      h("button.lift", { "data-focus": true, onclick: liftCover }, avatar(player), t("cover.lift")),
    ),
    lines.length > 0 &&
      h(
        ".missed",
        { role: "group", "aria-label": t("cover.since"), tabindex: 0 },
        h(
          "ul",
          null,
          lines.map((line) => h("li", null, line)),
        ),
      ),
  );
}
