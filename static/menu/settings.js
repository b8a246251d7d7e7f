// This browser's own settings.

import { h } from "../lib/dom.js";
import { SITE } from "../lib/site.js";
import { canNotify } from "../net/service-worker.js";
import { chooseOrder, ORDERS, orderOf } from "../room/hand-order.js";
import { recall, remember } from "../store/storage.js";
import { notify } from "../store/store.js";
import { t } from "../store/words.js";
import { field, languageSelect, select, toggle } from "../ui/controls.js";
import { sound } from "../ui/sound.js";
import { accessChoices } from "./accessibility.js";

/** @param {boolean} wanted */
async function setNotifying(wanted) {
  const notifies = wanted && (await Notification.requestPermission()) === "granted";
  if (wanted && !notifies) notify(t("menu.notify.blocked"));
  remember({ notifies });
}

const volume = () =>
  h("input", {
    type: "range",
    max: 10,
    value: recall().volume * 10,
    onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
      remember({ volume: target.valueAsNumber / 10 });
      sound("lay");
    },
  });

/** @param {View} view */
export function settingsSheet(view) {
  const { you, game } = view;
  const { largeCards, quiet, unmarked, notifies, hidesCode } = recall();
  return [
    field(
      t("access.large"),
      "",
      toggle(largeCards, (on) => remember({ largeCards: on }), { name: "largeCards" }),
    ),
    field(t("menu.language"), "", languageSelect()),
    field(
      t("menu.sound"),
      "",
      toggle(!quiet, (on) => remember({ quiet: !on })),
    ),
    !quiet && field(t("menu.volume"), "", volume()),
    field(
      t("menu.marks"),
      "",
      toggle(!unmarked, (on) => remember({ unmarked: !on })),
    ),
    you &&
      field(
        t("menu.order"),
        "",
        select(
          ORDERS,
          (order) => t(`order.${order}`),
          orderOf(game),
          (order) => chooseOrder(order, game),
          { name: "order" },
        ),
      ),
    you && canNotify() && field(t("menu.notify"), "", toggle(notifies, setNotifying)),
    field(
      t("menu.hide_code"),
      t("menu.hide_code.hint"),
      toggle(hidesCode, (on) => remember({ hidesCode: on })),
    ),
    ...accessChoices(view),
    h("small", { translate: "no" }, `Lastcard ${SITE.version}`),
  ];
}
