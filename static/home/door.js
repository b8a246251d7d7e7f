// The frame of every screen outside a room.

import { h } from "../lib/dom.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { card } from "../ui/cards.js";
import { footer } from "../ui/controls.js";

const FAN = ["blue-reverse", "green-7", "red-1", "yellow-draw2", "pink-flip"];

/** A door with another question is a new page, whose heading gets the focus. @param {PageScreen} screen */
const doorKey = (screen) => (screen.name === "join" ? Boolean(screen.namesake) : screen.name === "ended" && screen.why);

/** @param {string} title @param {string} line @param {Children} content */
export const door = (title, line, ...content) => [
  h(
    "main.door",
    { key: `${state.code} ${doorKey(state.screen)}` },
    h(
      ".hero",
      null,
      h(
        ".fan",
        null,
        FAN.map((name, index) => h("span", { style: { "--i": index - 2 } }, card(name))),
      ),
      h("h1", { tabindex: -1, "data-focus": !state.bigScreen, dir: "auto" }, title),
      h("p", null, line),
    ),
    h(".ways", null, ...content),
  ),
  footer(),
];

export const loading = () => door("Lastcard", t("trouble.connecting"));
