// Who has come, or the standings, on a phone.

import { h } from "../lib/dom.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { showEveryone } from "./connection.js";
import { guestsOnTop, newestFirst, onThisDevice, wholeParty } from "./guests.js";
import { guestControls } from "./organiser.js";
import { arrivals, hasScores, ranking } from "./standings.js";

/** @param {Party} party */
const idsHere = (party) => onThisDevice(party).map(({ player }) => player);

/** Tells which rows are on top. @param {Party} party */
function onTopIn(party) {
  const ids = guestsOnTop(party);
  return (/** @type {PartyRow} */ { player }) => ids.includes(player);
}

/** At the top of the organiser's page, where a name can be changed at once. @param {Party} party */
export function newcomers(party) {
  const rows = newestFirst(party.standings.filter(onTopIn(party)));
  const count = rows.length === party.guests && h("small", null, t("party.guests", { count: party.guests }));
  return (
    rows.length > 0 &&
    h(
      "section.panel.newcomers",
      { key: "newcomers" },
      h("h2", null, t("party.newest"), count),
      ranking(party, rows, idsHere(party), guestControls(party), false),
    )
  );
}

/** @param {Party} party */
export function everyone(party) {
  const whole = wholeParty();
  const shown = whole ?? party;
  const isOnTop = onTopIn(party);
  const rows =
    party.organiser && !hasScores(party)
      ? newestFirst(shown.standings.filter((row) => !isOnTop(row)))
      : shown.standings;
  const isShort = !whole && party.guests > Math.max(party.standings.length, party.newest.length);
  if (party.organiser && party.guests && !rows.length) return null;
  return h(
    "section.panel",
    { key: "everyone" },
    h(
      "h2",
      null,
      t(hasScores(shown) ? "party.standings" : "party.everyone"),
      h("small", null, t("party.guests", { count: shown.guests })),
    ),
    !whole && party.status === "gathering"
      ? arrivals(party)
      : ranking(shown, rows, idsHere(party), (row) => party.organiser && !isOnTop(row) && guestControls(shown)(row)),
    isShort && button(t("party.show_all"), showEveryone, "people"),
  );
}
