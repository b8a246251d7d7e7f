// A result as a picture to pass on. The browser's own fonts draw it, and so every script.

import { save } from "../room/download.js";
import { t } from "../store/words.js";
import { animal } from "../ui/avatars.js";
import { verdictText } from "../ui/outcome.js";
import { podiumSteps } from "./podium.js";

const SIZE = 1080;
const [NIGHT, GOLD, CREAM] = ["#231942", "#ffc21a", "#fbf3e4"];
const [FLOOR, STEP_WIDTH] = [980, 320];
/** The middle and the height of each step. */
const STEPS = [
  [SIZE / 2, 240],
  [SIZE / 2 - STEP_WIDTH - 8, 180],
  [SIZE / 2 + STEP_WIDTH + 8, 130],
];

/** @typedef {CanvasRenderingContext2D} Pen */

/** Smaller, if it would not fit.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {number} size @param {number} width */
function write(pen, text, x, y, size, width) {
  const font = (/** @type {number} */ px) => `800 ${px}px ${getComputedStyle(document.body).fontFamily}`;
  pen.font = font(size);
  pen.font = font(size * Math.max(0.5, Math.min(1, width / pen.measureText(text).width)));
  pen.fillText(text, x, y, width);
}

/** @param {Pen} pen @param {string} name @param {number} left @param {number} top @param {number} size */
function drawAnimal(pen, name, left, top, size) {
  pen.save();
  pen.translate(left, top);
  pen.scale(size / 40, size / 40);
  pen.clip(new Path2D("M0 20a20 20 0 0 1 40 0v11a9 9 0 0 1-9 9H9a9 9 0 0 1-9-9z"));
  Object.assign(pen, { strokeStyle: NIGHT, lineWidth: 2.2, lineCap: "round", lineJoin: "round" });
  for (const { props } of /** @type {VNode[]} */ (animal(name).children)) {
    const path = new Path2D(props.d ?? "M0 0h40v40H0z");
    pen.fillStyle = props.fill;
    if (props.fill) pen.fill(path);
    else pen.stroke(path);
  }
  pen.restore();
}

/** @param {Pen} pen @param {ReturnType<typeof podiumSteps>[0]} step @param {number[]} spot @param {Room} room */
function drawStep(pen, { place, people, isTie }, [middle, height], room) {
  const top = FLOOR - height;
  const line = Math.min(50, 300 / people.length);
  const face = Math.min(170, STEP_WIDTH / people.length);
  pen.fillStyle = NIGHT;
  pen.fillRect(middle - STEP_WIDTH / 2, top, STEP_WIDTH, height);
  people.forEach(({ name, avatar }, index) => {
    write(pen, name, middle, top - 20 - line * (people.length - 1 - index), line * 0.85, STEP_WIDTH - 16);
    const left = middle + (index - people.length / 2) * face;
    drawAnimal(pen, avatar, left, top - 24 - line * people.length - face, face);
  });
  pen.fillStyle = GOLD;
  write(pen, isTie ? `${place} · ${t("scores.tie")}` : `${place}`, middle, top + 66, 56, STEP_WIDTH - 16);
  const { scoring } = room.terms;
  const total = t(scoring === "wins" ? "rounds_won" : "points", { count: people[0].total });
  const haveOneTotal = people.every((one) => one.total === people[0].total);
  if (scoring !== "survivor" && haveOneTotal) write(pen, total, middle, top + 112, 34, STEP_WIDTH - 16);
}

/** It leaves out the room's code, which would let anyone in. @param {Room} room */
function poster(room) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const dawn = pen.createRadialGradient(SIZE / 2, FLOOR, 0, SIZE / 2, FLOOR, SIZE);
  dawn.addColorStop(0, "#ffd66b");
  dawn.addColorStop(1, CREAM);
  pen.fillStyle = dawn;
  pen.fillRect(0, 0, SIZE, SIZE);
  Object.assign(pen, { fillStyle: NIGHT, textAlign: "center", direction: document.dir || "ltr" });
  write(pen, room.title, SIZE / 2, 110, 48, SIZE - 80);
  write(pen, verdictText(room), SIZE / 2, 220, 84, SIZE - 80);
  write(pen, "Lastcard", SIZE / 2, SIZE - 34, 44, SIZE);
  const steps = podiumSteps(room);
  if (steps.length === 2) pen.translate(STEP_WIDTH / 2, 0);
  for (const [index, step] of steps.entries()) drawStep(pen, step, STEPS[index], room);
  // Chromium's toBlob() waits up to 7 s for idle time, and by then the tap no longer allows sharing.
  const png = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (byte) => byte.charCodeAt(0));
  return new File([png], "lastcard.png", { type: "image/png" });
}

/** Where there is no share sheet, as over plain http, the picture is saved. @param {Room} room */
export async function sharePoster(room) {
  const files = [poster(room)];
  if (navigator.canShare?.({ files })) await navigator.share({ files }).catch(() => {});
  else save(files[0], files[0].name);
}
