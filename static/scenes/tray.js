// What can be thrown or answered with one tap. It lies in the strip, and so covers nothing.

import { h } from "../lib/dom.js";
import { send } from "../room/connection.js";
import { isHeard, isMuted, mute } from "../room/muting.js";
import { isHere, may, playerOf } from "../store/queries.js";
import { notify, set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { animal } from "../ui/avatars.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { briefName } from "../ui/names.js";
import { art } from "./props.js";

const THROWN = ["tomato", "snowball", "flower", "love"];
const FACES = ["smile", "laugh", "wow", "sad", "angry", "love"];
const REPLY_MS = 6000;

addEventListener("click", ({ target }) => {
  if (state.aim && !(/** @type {Element} */ (target).closest(".tray, .seat, .me"))) set({ aim: "" });
});

/** @param {string} reaction @param {Player | undefined} target @param {string} [as] on a shared device */
function choice(reaction, target, as) {
  const text = t(`reaction.${reaction}`);
  const label = target ? t("throw.at", { name: target.name, text }) : text;
  function onclick() {
    send({ type: "react", reaction, to: target?.id, as });
    set({ aim: "", replies: null });
  }
  return h(
    "button.round",
    { key: reaction, "aria-label": label, title: label, "data-focus": Boolean(state.aim), onclick },
    art(reaction),
  );
}

/** @param {Player} player */
const aimedAt = (player) => h("span.aimed", { "aria-hidden": true }, icon("arrow"), animal(player.avatar));

/** @param {Player} player */
function muteButton(player) {
  const wasMuted = isMuted(player.id);
  function toggle() {
    mute(player.id, !wasMuted);
    set({ aim: "" });
    notify(wasMuted ? t("player.unmuted", player) : t("player.muted", player));
  }
  const label = t("player.mute", player);
  return h(
    "button.round",
    { "aria-label": label, title: label, "aria-pressed": wasMuted, onclick: toggle },
    icon("muted"),
  );
}

/** For a face that has been tapped. @param {View} view */
export function tray({ room, you }) {
  const player = playerOf(room, state.aim);
  if (!player) return null;
  if (player.id === you)
    return h(
      ".tray",
      { key: "own", role: "dialog", "aria-label": t("throw.own") },
      FACES.map((face) => choice(face, undefined)),
    );
  return h(
    ".tray",
    { key: player.id, role: "dialog", "aria-label": t("throw.title", player) },
    THROWN.map((thing) => choice(thing, player)),
    aimedAt(player),
    state.view && !isHere(state.view, player.id) && muteButton(player),
    iconButton("more", t("player.more", player), () => set({ aim: "", sheet: { name: "player", player: player.id } })),
  );
}

/** @param {View} view @param {Player | undefined} from @param {Player | undefined} to @param {string[]} reactions */
export function offerReplies(view, from, to, reactions) {
  if (from && to && isHere(view, from.id) && !isHere(view, to.id) && isHeard(view, to.id) && may(view, "react"))
    set({ replies: { at: Date.now(), from: from.id, to: to.id, reactions } });
}

/** @param {View} view */
export function replies({ room }) {
  const { at = 0, from, to, reactions = [] } = state.replies ?? {};
  const player = playerOf(room, to);
  if (!player || Date.now() - at > REPLY_MS) return null;
  return h(
    ".tray.replies",
    { key: at, role: "group", "aria-label": t("throw.title", player), "data-passes": true },
    reactions.map((reaction) => choice(reaction, player, from)),
    aimedAt(player),
    h("bdi", { "aria-hidden": true }, briefName(room, player.name)),
  );
}
