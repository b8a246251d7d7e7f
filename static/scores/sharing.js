// Passing a result on: its picture, and a link to its turning point.

import { h } from "../lib/dom.js";
import { linkBox } from "../lobby/invitation/invitation.js";
import { codeOf, explain } from "../net/api.js";
import { read } from "../room/connection.js";
import { save } from "../room/download.js";
import { set, state } from "../store/store.js";
import { t } from "../store/words.js";
import { mainButton } from "../ui/controls.js";
import { poster } from "./poster.js";

/** @param {Room} room */
export function openSharing(room) {
  /** @type {Sheet} */
  const sheet = { name: "share", picture: poster(room) };
  set({ sheet });
  if (room.private) return;
  read(`rounds/${room.round}/turning-point`).then(
    ({ url }) => state.sheet === sheet && set({ sheet: { ...sheet, url } }),
    (error) => explain(codeOf(error)),
  );
}

/** Chromium's toBlob() waits up to 7 s for idle time, and by then the tap no longer allows sharing. @param {string} picture */
function fileOf(picture) {
  const png = Uint8Array.from(atob(picture.split(",")[1]), (byte) => byte.charCodeAt(0));
  return new File([png], "lastcard.png", { type: "image/png" });
}

const canSharePictures = () => navigator.canShare?.({ files: [new File([], "lastcard.png", { type: "image/png" })] });

/** Where there is no share sheet, as over plain http, the picture is saved. @param {Sheet & {name: "share"}} sheet
 * @param {Room} room */
export function sharing({ picture, url }, room) {
  const text = url && `${t("scores.take_over")} ${url}`;
  const share = () => navigator.share({ files: [fileOf(picture)], text }).catch(() => {});
  return [
    h("img.poster", { src: picture, alt: t("scores.podium"), width: 1080, height: 1350 }),
    canSharePictures()
      ? mainButton(t("scores.picture"), share)
      : mainButton(t("scores.save"), () => save(fileOf(picture), "lastcard.png")),
    url && h("p", null, t("scores.take_over")),
    url && linkBox({ url }),
    room.private && h("small", null, t("scores.no_link")),
  ];
}
