// A standing table's next evening.

import { h, submitted } from "../lib/dom.js";
import { send } from "../room/connection.js";
import { fileLink } from "../room/download.js";
import { complain } from "../store/store.js";
import { locale, t } from "../store/words.js";
import { button, textField } from "../ui/controls.js";

const EVENING_MS = 4 * 3600_000; // for so long after its start, an evening is still shown

/** @param {Room} room */
const coming = ({ next_evening: at }) => (at && at + EVENING_MS > Date.now() ? new Date(at) : null);

/** In the reader's own time zone. @param {Room} room */
export function eveningNote(room) {
  const time = coming(room)?.toLocaleString(locale(), { dateStyle: "full", timeStyle: "short" });
  return (
    time &&
    h(
      ".evening",
      null,
      h("b", null, t("evening.when", { time })),
      fileLink(t("evening.calendar"), "evening.ics", `lastcard-${room.code}.ics`, true),
    )
  );
}

/** As a field of type datetime-local wants it. @param {Date} date */
const localText = (date) => new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

const setEvening = submitted(({ evening }) => {
  const at = new Date(evening).getTime();
  if (at > Date.now()) send({ type: "set_room", next_evening: at });
  else complain(t("evening.past"));
});

/** @param {Room} room */
export function eveningForm(room) {
  const date = coming(room);
  const value = date ? localText(date) : "";
  return h(
    "form.evening-form",
    { onsubmit: setEvening, key: value },
    textField(t("evening.title"), { name: "evening", type: "datetime-local", value, required: true, dir: "ltr" }),
    h(
      ".buttons",
      null,
      date && button(t("delete"), () => send({ type: "set_room", next_evening: 0 })),
      h("button.button", null, t("save")),
    ),
    eveningNote(room),
  );
}
