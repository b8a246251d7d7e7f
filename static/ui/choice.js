// A wide button with a line under its name, which says what it does.

import { h } from "../lib/dom.js";
import { icon } from "./icons.js";

/** A screen reader gets the line as the button's description, so that its name stays short.
 * @param {string} name unique on the page @param {string} label @param {string} hint @param {() => void} onclick
 * @param {string} [iconName] @param {Props} [props] */
export const choice = (name, label, hint, onclick, iconName, props) =>
  h(
    "button.button.choice",
    { key: name, type: "button", onclick, "aria-describedby": hint ? `about-${name}` : null, ...props },
    iconName && icon(iconName),
    h("span.who", null, label, hint && h("small", { id: `about-${name}`, "aria-hidden": true }, hint)),
  );
