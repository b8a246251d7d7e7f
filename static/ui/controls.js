// Small parts that several screens use.

import { h } from "../lib/dom.js";
import { SITE } from "../lib/site.js";
import { prepareForOffline } from "../net/service-worker.js";
import { recall, remember } from "../store/storage.js";
import { notify, set, state } from "../store/store.js";
import { language, loadLanguage, refusalText, t } from "../store/words.js";
import { icon } from "./icons.js";

/** @param {string} label @param {() => void} onclick @param {string} [iconName] @param {Props} [props] */
export const button = (label, onclick, iconName, props) =>
  h("button.button", { type: "button", onclick, ...props }, iconName && icon(iconName), label);

/** @param {string} label @param {() => void} onclick @param {Props} [props] */
export const mainButton = (label, onclick, props) =>
  h("button.button.main", { type: "button", onclick, ...props }, label);

/** For a button that cannot work yet. A tap still says why. @param {boolean} off */
export const notReady = (off) => ({ off, "data-off": off });

/** @param {string} iconName @param {string} label @param {() => void} onclick @param {Child} [badge] */
export const iconButton = (iconName, label, onclick, badge) =>
  h("button.round", { type: "button", "aria-label": label, title: label, onclick }, icon(iconName), badge);

/** @param {Sheet} sheet */
export const opens = (sheet) => () =>
  set({ sheet, speaker: "", newAvatar: null, unread: sheet.name === "talk" ? 0 : state.unread });

export const closeSheet = () => set({ sheet: null });

/** A handler that asks first. @param {string} title @param {string} warning @param {string} label @param {() => void} act */
export const confirms = (title, warning, label, act) => opens({ name: "confirm", title, warning, label, act });

/** @param {string} label @param {string} hint @param {VNode} control */
export const field = (label, hint, control) =>
  h(
    "label.field",
    { key: control.props.name ?? label },
    h("span", null, h("b", null, label), hint && h("small", null, hint)),
    control,
  );

/** @param {boolean} checked @param {(checked: boolean) => void} change @param {Props} [props] */
export const toggle = (checked, change, props) =>
  h("input.switch", { type: "checkbox", role: "switch", checked, onchange: () => change(!checked), ...props });

/** @template T @param {T[]} values @param {(value: T) => string} labelOf @param {T} current
 * @param {(value: T) => void} change @param {Props} [props] */
export const select = (values, labelOf, current, change, props) =>
  h(
    "select",
    {
      onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => change(values[target.selectedIndex]),
      ...props,
    },
    values.map((value) => h("option", { key: value, value: `${value}`, selected: value === current }, labelOf(value))),
  );

/** "Who can come in?", of a room or a party.
 * @param {string[]} doors some of "link", "asked" and "server" @param {string} current @param {(door: string) => void} change */
export const doorChoice = (doors, current, change) =>
  field(
    t("door.choice"),
    "",
    select(doors, (door) => t(`door.choice.${door}`), current, change, { name: "door" }),
  );

/** @param {string} label @param {Props} props */
export const textField = (label, props) => h("label.entry", null, label, h("input", { dir: "auto", ...props }));

/** The server counts its characters, as people do. @param {string} [value] */
export const nameField = (value = recall().name) =>
  textField(t("home.name"), { name: "name", value, required: true, autocomplete: "nickname" });

/** Whether this server wants one that the browser does not know. */
export const lacksPassword = () => SITE.password && !recall().password;

export const passwordField = () =>
  (state.asksPassword || lacksPassword()) &&
  textField(t("home.password"), { name: "password", type: "password", autocomplete: "current-password" });

export const LEVELS = ["easy", "normal", "hard"];
export const PACES = ["slow", "normal", "fast"];
/** @param {string} level */
export const levelName = (level) => t(`level.${level}`);
/** @param {string} pace */
export const paceName = (pace) => t(`pace.${pace}`);

/** @param {string} code */
async function changeLanguage(code) {
  try {
    await loadLanguage(code);
    remember({ language: code });
    prepareForOffline();
  } catch {
    notify(refusalText("offline"));
  }
  set();
}

/** Each language is named in itself. */
export const languageSelect = () =>
  h(
    "select",
    {
      name: "language",
      translate: "no",
      "aria-label": t("menu.language"),
      onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => changeLanguage(target.value),
    },
    Object.entries(SITE.languages).map(([lang, name]) =>
      h("option", { lang, value: lang, selected: lang === language() }, name),
    ),
  );

export const footer = () => h("footer.footer", null, languageSelect(), h("p", null, t("home.trademark")));

/** @param {string[]} texts */
export const chips = (texts) =>
  texts.length > 0 &&
  h(
    "ul.chips",
    null,
    texts.map((text) => h("li", null, text)),
  );
