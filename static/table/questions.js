// Questions about the table, for whoever cannot see it. They are buttons, so that they work in a screen reader's
// browse mode and on a phone. They show only while one has the focus.

import { h } from "../lib/dom.js";
import { loadPart } from "../net/parts.js";
import { relaxButton } from "../room/relaxed.js";
import { isListening } from "../room/screen-reader.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { button } from "../ui/controls.js";
import { shortcut } from "./buttons.js";

const QUESTIONS = ["hand", "fits", "top", "counts", "scores", "moves"];

/** An answer stays on the screen until this changes. @param {Game} game */
export const position = ({ seat }) => `${state.log[state.log.length - 1]?.version} ${seat}`;

/** @param {string} question @param {number} index */
const ask = (question, index) =>
  button(t(`ask.${question}`), () => loadPart("answers").then((part) => part.answer(question)), undefined, {
    "data-at-once": true,
    ...shortcut(`${index + 1}`),
  });

/** A page cannot tell that it is being read out. Only a screen reader is told of this button, and Tab passes it by. */
const listenButton = () =>
  !isListening() &&
  button(t("access.listens"), () => loadPart("listener").then((part) => part.begin()), undefined, {
    tabindex: -1,
    ...shortcut("l"),
  });

/** @param {View} view @param {Game} game */
export function questions(view, game) {
  return h(
    "section.asking",
    { "aria-label": t("ask.title") },
    h("h2", null, t("ask.title")),
    h(".buttons", null, QUESTIONS.map(ask), relaxButton(view), listenButton()),
    state.answer.position === position(game) && state.answer.sentences.map((sentence) => h("p", null, sentence)),
  );
}
