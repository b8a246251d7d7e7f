// The choice of a player's picture.

import { h } from "../lib/dom.js";
import { t } from "../store/words.js";
import { AVATARS } from "./avatars.js";
import { avatar } from "./people.js";

/** @param {string} current @param {(name: Player["avatar"]) => void} choose */
export const avatarChoice = (current, choose) =>
  h(
    ".animals",
    { role: "group", "aria-label": t("me.picture") },
    AVATARS.map((name) =>
      h(
        "button",
        { "aria-label": t(`avatar.${name}`), "aria-pressed": name === current, onclick: () => choose(name) },
        avatar({ avatar: name }),
      ),
    ),
  );
