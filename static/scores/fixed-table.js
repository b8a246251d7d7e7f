// In place of the lobby and the scores, in a room for the deal of the day or for practice.

import { dayResult } from "../home/daily.js";
import { h } from "../lib/dom.js";
import { openReplay } from "../replay/actions.js";
import { bar, homeButton } from "../room/bars.js";
import { sends } from "../room/connection.js";
import { may, reader } from "../store/queries.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, mainButton } from "../ui/controls.js";
import { verdictText } from "../ui/outcome.js";
import { verdictPanel } from "../ui/verdict.js";

/** @param {View} view */
export function fixedTable(view) {
  const { room, game } = view;
  const title = game ? verdictText(room, reader(view)) : t("daily.title");
  return [
    bar(view),
    h(
      "main.page.fixed-table",
      { inert: Boolean(state.sheet) },
      verdictPanel(null, h("h1", { tabindex: -1, "data-focus": true }, title)),
      room.daily ? dayResult(view, room.daily) : h("p.panel", null, t("coach.practice")),
      h(".buttons", null, game && button(t("review.open"), () => openReplay(room.round), "eye"), homeButton()),
      may(view, "start") &&
        h(".start", null, mainButton(game ? t("daily.again") : t("daily.play"), sends({ type: "start" }))),
    ),
  ];
}
