// The home page, and the one that a TV opens.

import { icon } from "../art/icons.js";
import { find, h, submitted } from "../base/dom.js";
import { SITE } from "../base/site.js";
import { createRoom, enterCode, mostSeats, playBots } from "../flow/entry.js";
import { go } from "../flow/route.js";
import { button, field, LEVELS, levelName, nameField, PACES, paceName, select, textField } from "../parts/controls.js";
import { recall, remember } from "../state/memory.js";
import { ruleNamed } from "../state/rules.js";
import { members, set, state } from "../state/state.js";
import { t } from "../state/words.js";
import { door } from "./door.js";

/** @param {string} name */
const typed = (name) => /** @type {HTMLInputElement | null} */ (find(`[name=${name}]`))?.value ?? "";

/** @param {Room} room */
const myRoom = (room) =>
  h(
    "li",
    { key: room.code },
    h(
      "button.row",
      { onclick: () => go(`/r/${room.code}`) },
      h(
        "span.who",
        null,
        h("b", { dir: "auto" }, room.title || room.code),
        h(
          "small",
          null,
          [
            room.title && room.code,
            members(room)
              .map(({ name }) => name)
              .join(", "),
          ]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      icon("next"),
    ),
  );

function soloChoices() {
  const { solo, record } = recall();
  /** @param {string} name */
  const change = (name) => (/** @type {Value} */ value) => {
    remember({ solo: { ...recall().solo, [name]: value } });
    set();
  };
  const deckName = (/** @type {Value} */ deck) => t(`deck.${deck}`);
  const counts = Array.from({ length: mostSeats() - 1 }, (_, index) => index + 1);
  return h(
    "details.solo",
    null,
    h("summary", null, [deckName(solo.deck), t("solo.bots", { count: solo.bots }), levelName(solo.level)].join(" · ")),
    field(t("rule.deck"), "", select(ruleNamed("deck").values, deckName, solo.deck, change("deck"))),
    field(t("solo.count"), "", select(counts, String, solo.bots, change("bots"))),
    field(t("lobby.level"), "", select(LEVELS, levelName, solo.level, change("level"))),
    field(t("pace"), "", select(PACES, paceName, solo.pace, change("pace"))),
    LEVELS.map(
      (level) => record[level] && h("p", null, h("b", null, levelName(level)), ": ", t("solo.record", record[level])),
    ),
  );
}

/** @param {string} label */
const codeForm = (label) =>
  h(
    "form.panel.inline",
    { onsubmit: submitted(({ code }) => enterCode(code, typed("name"))) },
    textField(t("home.code"), {
      name: "code",
      required: true,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      "data-focus": state.bigScreen,
    }),
    h("button.button", null, label),
  );

/** Whoever has typed a code means to join, in whichever field they press Enter. */
const createOrJoin = submitted(({ name, password }) =>
  typed("code").trim() && document.activeElement instanceof HTMLInputElement
    ? enterCode(typed("code"), name)
    : createRoom(name, password),
);

export const home = () =>
  door(
    "Lastcard",
    t("home.tagline"),
    h(
      "form.panel",
      { onsubmit: createOrJoin },
      nameField(),
      (state.asksPassword || (SITE.password && !recall().password)) &&
        textField(t("home.password"), { name: "password", type: "password", autocomplete: "current-password" }),
      h("button.button.main", null, t("home.create")),
      button(t("home.bots"), () => playBots(typed("name"), typed("password")), "bot"),
      soloChoices(),
    ),
    codeForm(t("join.join")),
    state.myRooms.length > 0 &&
      h("section.panel.my-rooms", null, h("h2", null, t("home.my_rooms")), h("ul", null, state.myRooms.map(myRoom))),
  );

export const tvHome = () => door("Lastcard", t("tv.ask"), codeForm(t("tv.show")));
