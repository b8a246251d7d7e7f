// The home page, and the one that a TV opens.

import { find, h, submitted } from "../lib/dom.js";
import { loadPart } from "../net/parts.js";
import { offerBundle } from "../net/seats.js";
import { go } from "../room/route.js";
import { firstResult, pathOfDay, today } from "../store/days.js";
import { members } from "../store/queries.js";
import { mostSeats, ruleNamed } from "../store/rules.js";
import { recall, remember, shownCode } from "../store/storage.js";
import { state } from "../store/store.js";
import { listOf, t } from "../store/words.js";
import {
  button,
  field,
  LEVELS,
  levelName,
  nameField,
  PACES,
  paceName,
  passwordField,
  select,
  textField,
} from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { createRoom, enterCode, playBots, playDay } from "./actions.js";
import { door } from "./door.js";

/** @param {string} name */
const typed = (name) => /** @type {HTMLInputElement | null} */ (find(`[name=${name}]`))?.value ?? "";

const PARTY_KEPT_MS = 7 * 24 * 3600 * 1000;

/** @returns {{code: string, title: string, names: string[]}[]} */
const myPlaces = () => [
  ...Object.entries(recall().parties)
    .filter(([, { at = 0 }]) => Date.now() - at < PARTY_KEPT_MS)
    .map(([code, { title }]) => ({ code, title: title || t("party.title", { code }), names: [] }))
    .reverse(),
  ...state.myRooms.map((room) => ({ ...room, names: members(room).map(({ name }) => name) })),
];

/** @param {ReturnType<typeof myPlaces>[0]} room */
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
        h("b", { dir: "auto", translate: "no" }, room.title || shownCode(room.code)),
        h(
          "small",
          { translate: "no" },
          [room.title && shownCode(room.code), listOf(room.names)].filter(Boolean).join(" · "),
        ),
      ),
      icon("next"),
    ),
  );

/** @param {string} title */
const goneRoom = (title) =>
  h(
    "li.row",
    null,
    h("span.who", null, h("b", { dir: "auto", translate: "no" }, title), h("small", null, t("home.gone"))),
  );

function soloChoices() {
  const { solo, record } = recall();
  /** @param {string} name */
  const change = (name) => (/** @type {Value} */ value) => {
    remember({ solo: { ...recall().solo, [name]: value } });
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

/** It deals at once, unless today's has been played. */
const openToday = () =>
  firstResult(today()) ? go(pathOfDay(today())) : playDay(today(), typed("name"), typed("password"));

export const home = () =>
  door(
    "Lastcard",
    t("home.tagline"),
    h(
      "form.panel",
      { onsubmit: createOrJoin },
      nameField(),
      passwordField(),
      h("button.button.main", null, t("home.create")),
      button(t("home.bots"), () => playBots(typed("name"), typed("password")), "bot"),
      soloChoices(),
      button(t("daily.title"), openToday, "clock"),
    ),
    state.parts.listed?.listedRooms((code) => enterCode(code, typed("name"))),
    codeForm(t("join.join")),
    h(
      "details.panel.how-to",
      { ontoggle: () => loadPart("rulebook") },
      h("summary", null, t("home.how_to")),
      state.parts.rulebook?.howToPlay(),
    ),
    myPlaces().length + state.goneRooms.length > 0 &&
      h(
        "section.panel.my-rooms",
        null,
        h("h2", null, t("home.my_rooms")),
        h("ul", null, myPlaces().map(myRoom), state.goneRooms.map(goneRoom)),
      ),
    button(t("party.throw"), () => go("/#party"), "people", { "data-quiet": true }),
    button(t("menu.transfer"), offerBundle, "phone", { "data-quiet": true }),
  );

export const tvHome = () => door("Lastcard", t("tv.ask"), codeForm(t("tv.show")));
