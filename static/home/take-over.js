// The link to a round's turning point. It makes a room only when its reader asks for one.

import { h, submitted } from "../lib/dom.js";
import { attempt } from "../net/api.js";
import { homeButton } from "../room/bars.js";
import { recall, remember } from "../store/storage.js";
import { t } from "../store/words.js";
import { passwordField } from "../ui/controls.js";
import { makeRoom } from "./actions.js";
import { door, guestNameField } from "./door.js";

/** @param {string} position @param {string} name may be empty @param {string} [password] */
const takeOver = (position, name, password) =>
  attempt("take over", async () => {
    await makeRoom("/practice", { name: name.trim() || recall().name || t("home.guest"), position }, password);
    if (name.trim()) remember({ name });
  });

/** @param {string} position */
export const takeOverScreen = (position) =>
  door(
    t("take_over.title"),
    t("take_over.about"),
    h(
      "form.panel",
      { novalidate: true, onsubmit: submitted(({ name, password }) => takeOver(position, name, password)) },
      guestNameField(),
      passwordField(),
      h("button.button.main", null, t("take_over.start")),
    ),
    homeButton(),
  );
