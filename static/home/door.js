// The frame of every screen outside a room.

import { h } from "../lib/dom.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { card } from "../ui/cards.js";
import { button, footer, nameField } from "../ui/controls.js";
import { avatar } from "../ui/people.js";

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

/** A link may bring the name, as `?name=`. */
export const guestNameField = () => nameField(new URLSearchParams(location.search).get("name") || undefined);

/** @typedef {Pick<Player, "name"> & Partial<Player>} Absentee */

/** @param {Absentee} person @param {() => void} claim "That's me" */
export const lostSeat = (person, claim) =>
  h(
    "li.row",
    { key: person.id },
    person.avatar && avatar({ ...person, avatar: person.avatar }),
    h("b.who", { translate: "no" }, h("bdi", null, person.name)),
    button(t("knock.ask"), claim, undefined, { "aria-label": `${t("knock.ask")}: ${person.name}` }),
  );

export const loading = () => door("Lastcard", t("trouble.connecting"));
