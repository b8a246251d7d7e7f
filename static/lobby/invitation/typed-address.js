// A container cannot see its machine's address, so the host types it. Only their browser keeps it.

import { h, submitted } from "../../lib/dom.js";
import { ROOT } from "../../lib/site.js";
import { proper } from "../../lib/text.js";
import { codeOf } from "../../net/api.js";
import { recall, remember } from "../../store/storage.js";
import { set, state } from "../../store/store.js";
import { t } from "../../store/words.js";
import { textField } from "../../ui/controls.js";
import { originFrom } from "./origin.js";

const EXAMPLE = "192.168.1.20";

const askAgain = () => state.parts.reach?.refresh().catch(codeOf);

let lastTyped = recall().typedOrigin;
addEventListener("storage", () => {
  if (recall().typedOrigin !== lastTyped) askAgain();
  lastTyped = recall().typedOrigin;
});

const saveAddress = submitted(({ address }, form) => {
  const meant = originFrom(address, new URL(ROOT));
  set({ isAddressMistyped: meant === null });
  if (meant !== null) {
    remember({ typedOrigin: meant });
    form.reset();
    askAgain();
  }
});

export function addressForm() {
  const [isAskedFor, isTyped] = [state.parts.reach?.isAskedFor(), state.parts.reach?.isTyped()];
  if (state.bigScreen || !(isAskedFor || isTyped)) return null;
  const isMistyped = state.isAddressMistyped;
  const { typedOrigin = "", hidesCode } = recall();
  const props = {
    name: "address",
    type: hidesCode ? "password" : "text",
    value: typedOrigin.replace("http://", "").replace(new RegExp(`:${location.port}$`), ""),
    dir: "ltr",
    inputmode: "url",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    maxlength: 300,
    "aria-invalid": isMistyped,
  };
  const example = proper(EXAMPLE);
  const note = isMistyped ? t("address.mistyped", { example }) : isTyped ? t("address.typed") : t("address.ask");
  return h(
    ".typed-address",
    { "data-wanted": isMistyped || isAskedFor },
    h("p", { role: "status" }, note),
    h(
      "form.inline",
      { onsubmit: saveAddress },
      textField(t("address.label"), props),
      h("button.button", null, t("save")),
    ),
  );
}
