// Reactions and the chat.

import { h, submitted } from "../lib/dom.js";
import { explain } from "../net/api.js";
import { takeSeat } from "../room/bars.js";
import { send } from "../room/connection.js";
import { isHeard } from "../room/muting.js";
import { recall, remember } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { closeSheet, field, iconButton, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

const REACTIONS = ["smile", "laugh", "wow", "sad", "angry", "love"];

const speaker = () => state.view?.here?.find((id) => id === state.speaker);

/** @param {string} reaction */
function react(reaction) {
  send({ type: "react", reaction, as: speaker() });
  if (!state.draft) closeSheet();
}

const say = submitted(({ text }, form) => {
  const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("text"));
  input.value = "";
  set({ draft: "" });
  send({ type: "chat", text, as: speaker() }, (refusal) => {
    if (refusal) input.value ||= text;
    set({ draft: input.value });
    explain(refusal);
  });
});

/** @param {boolean} chatMuted */
function mute(chatMuted) {
  remember({ chatMuted });
}

/** @param {View} view @param {Child} speakerChoice on a shared device */
export function chat(view, speakerChoice) {
  const { you, room } = view;
  const { chatMuted } = recall();
  const lines = state.chat.filter(({ player }) => isHeard(view, player));
  return [
    field(t("talk.mute"), chatMuted ? t("talk.only_own") : "", toggle(chatMuted, mute)),
    h(
      ".lines",
      { tabindex: 0, role: "group", "aria-label": t("talk.messages") },
      lines.length === 0 && h("p", null, t("talk.empty")),
      h(
        "ul",
        null,
        lines.map(({ count, name, text }) =>
          h(
            "li",
            { key: count },
            h("b", { dir: "auto", translate: "no" }, name),
            " ",
            h("bdi", { translate: "yes" }, text),
          ),
        ),
      ),
    ),
    speakerChoice,
    you &&
      h(
        ".reactions",
        null,
        REACTIONS.map((name) => iconButton(name, t(`reaction.${name}`), () => react(name))),
      ),
    you
      ? h(
          "form.inline",
          { onsubmit: say },
          h("input", {
            name: "text",
            value: state.draft,
            required: true,
            autocomplete: "off",
            dir: "auto",
            placeholder: t("talk.message"),
            "aria-label": t("talk.message"),
            // Typing goes on at the end of a draft.
            onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) =>
              target.setSelectionRange(target.value.length, target.value.length),
            oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set({ draft: target.value }),
          }),
          h("button.round", { "aria-label": t("talk.send") }, icon("send")),
        )
      : takeSeat(room),
  ];
}
