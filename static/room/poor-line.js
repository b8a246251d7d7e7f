// What a player on a poor line is shown of it. The others see a mark at their seat.

import { h } from "../lib/dom.js";
import { notify } from "../store/store.js";
import { t } from "../store/words.js";
import { icon } from "../ui/icons.js";

let hasTold = false;

export function tellOnce() {
  if (!hasTold) notify(t("poor_line.own"));
  hasTold = true;
}

export const ownMark = () =>
  h("b.poor-line", { role: "img", "aria-label": t("poor_line.own"), title: t("poor_line.own") }, icon("poor_line"));
