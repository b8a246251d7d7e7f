// The link to a round's turning point. It makes a room only when its reader asks for one.

import { h, submitted } from "../lib/dom.js";
import { attempt } from "../net/api.js";
import { homeButton } from "../room/bars.js";
import { recall } from "../store/storage.js";
import { t } from "../store/words.js";
import { passwordField } from "../ui/controls.js";
import { makeRoom } from "./actions.js";
import { door } from "./door.js";

/** @param {string} position @param {string} [password] */
const takeOver = (position, password) =>
  attempt("take over", () => makeRoom("/practice", { name: recall().name || t("home.guest"), position }, password));

/** @param {string} position */
export const takeOverScreen = (position) =>
  door(
    t("take_over.title"),
    t("take_over.about"),
    h(
      "form.panel",
      { onsubmit: submitted(({ password }) => takeOver(position, password)) },
      passwordField(),
      h("button.button.main", null, t("take_over.start")),
    ),
    homeButton(),
  );
