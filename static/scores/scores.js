// After a round, on one screen: who won, the story, how the evening stands, and what to do next.

import { h } from "../lib/dom.js";
import { reach } from "../lobby/invitation/invitation.js";
import { deckChoices } from "../lobby/rule-choices.js";
import { bar, nextEvening, startBar, startButton } from "../room/bars.js";
import { showScreen } from "../room/screen.js";
import { may, playsAlone, reader } from "../store/queries.js";
import { summary } from "../store/rules.js";
import { recall } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, chips, opens } from "../ui/controls.js";
import { awards } from "./awards.js";
import { details } from "./details.js";
import { verdict } from "./podium.js";
import { openSharing, sharing } from "./sharing.js";
import { totals } from "./totals.js";

/** @param {View} view */
function soloRecord(view) {
  const level = view.room.players.find(({ bot, seat }) => bot && seat !== null)?.level ?? "";
  const record = playsAlone(view) && recall().counted === view.game?.commit && recall().record[level];
  return (
    record &&
    h(
      "p.record",
      null,
      h("b", null, t("award.on", { name: t("table.you"), target: t(`level.${level}`) })),
      ": ",
      t("solo.record", record),
    )
  );
}

/** @param {View} view @param {Game} game */
export function scores(view, game) {
  const { room } = view;
  return [
    bar(view),
    h(
      "main.page.scores",
      { inert: Boolean(state.sheet) },
      verdict(room, game, reader(view)),
      soloRecord(view),
      awards(view, true),
      totals(view),
      nextEvening(room),
      room.keep && reach()?.fleetingNote(),
      // A countdown needs their room on a small phone, and would soon close their sheets.
      !room.next?.at &&
        h(
          ".buttons",
          null,
          may(view, "rules")
            ? button(t("scores.deck"), opens({ name: "deck" }), "cards")
            : button(t(`deck.${room.rules.deck}`), opens({ name: "rules" }), "rules"),
          Boolean(room.result?.winners.length) && button(t("share.share"), () => openSharing(room), "share"),
        ),
      startBar(
        view,
        button(t("scores.lobby"), () => showScreen({ name: "lobby", isDetour: true }), "people"),
      ),
    ),
  ];
}

/** @param {View} view */
const otherDeck = (view) => [
  deckChoices(view),
  chips(summary(view.room.rules, ["deck"])),
  state.parts.clash?.clashNote(),
  may(view, "start") && startButton(view.room),
];

/** @param {Sheet} sheet @param {View} view @returns {[string, Child[]]} its title and its content */
export function resultSheet(sheet, view) {
  if (sheet.name === "share") return [t("share.share"), sharing(sheet, view.room)];
  return sheet.name === "result" ? [t("scores.details"), details(sheet, view)] : [t("rule.deck"), otherDeck(view)];
}
