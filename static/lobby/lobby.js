// Before a round: invite, see who is here, choose the rules.

import { h } from "../lib/dom.js";
import { loadPart } from "../net/parts.js";
import { bar, nextEvening, startBar } from "../room/bars.js";
import { endDetour, isOnDetour } from "../room/screen.js";
import { isHere, isShared, may, present } from "../store/queries.js";
import { mostSeats } from "../store/rules.js";
import { shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button, lacksPassword } from "../ui/controls.js";
import { inviteButton, roomInvitation } from "./invitation/invitation.js";
import { playerList } from "./players.js";
import { ruleChoices } from "./rule-choices.js";

const FULL_ENOUGH = 4; // so many fill a phone, even if they are bots

/** @param {View} view */
export function lobby(view) {
  const { room } = view;
  const { seats } = room.rules;
  const players = present(room);
  const here = players.length;
  const isInviting = here < FULL_ENOUGH && players.every(({ id, bot }) => bot || isHere(view, id));
  const people = players.filter(({ bot }) => !bot).length + room.askers.length;
  const mayThrowParty = people >= mostSeats() && may(view, "start") && !lacksPassword();
  const throwParty = () => loadPart("party").then((party) => party.throwFromRoom(room));
  return [
    bar(view),
    h(
      "main.page.lobby",
      { inert: Boolean(state.sheet) },
      h("h1.unseen", { tabindex: -1, "data-focus": true }, t("join.title", { code: shownCode(room.code) })),
      h(
        ".column",
        null,
        isInviting && h("section.panel", { key: "invitation" }, roomInvitation(view)),
        nextEvening(room),
        h(
          "section.panel",
          { key: "players" },
          h(
            ".row.heading-row",
            null,
            h(
              "h2",
              null,
              t("lobby.players"),
              h("small", { dir: "ltr" }, here > seats ? `${seats} + ${here - seats}` : `${here} / ${seats}`),
            ),
            !isInviting && inviteButton(),
          ),
          mayThrowParty && button(t("party.offer"), throwParty, "people"),
          playerList(view),
        ),
        isShared(view) && state.parts.menus?.sharedRules(room),
      ),
      h("section.panel", null, h("h2.unseen", null, t("rules.title")), ruleChoices(view)),
      startBar(view, isOnDetour() && room.terms.round > 0 && button(t("scores.title"), endDetour, "back")),
    ),
  ];
}
