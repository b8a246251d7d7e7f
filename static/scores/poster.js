// A result as a picture to pass on. The browser's own fonts draw it, and so every script.

import { withSigns } from "../lib/text.js";
import { locale, t } from "../store/words.js";
import { animal } from "../ui/avatars.js";
import { briefName } from "../ui/names.js";
import { personOf, spansRounds, verdictText } from "../ui/outcome.js";
import { AWARD_LOOKS, valueText, whoText } from "./awards.js";
import { podiumSteps } from "./podium.js";

const [SIZE, HEIGHT] = [1080, 1350];
const [NIGHT, GOLD, CREAM] = ["#231942", "#ffc21a", "#fbf3e4"];
const [STEP_WIDTH, AWARD_HEIGHT, FOOT] = [320, 130, 110];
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

/** @param {Pen} pen @param {string} name @param {number} left @param {number} top @param {number} size
 * @param {Mood} [mood] */
function drawAnimal(pen, name, left, top, size, mood) {
  pen.save();
  pen.translate(left, top);
  pen.scale(size / 40, size / 40);
  pen.clip(new Path2D("M0 20a20 20 0 0 1 40 0v11a9 9 0 0 1-9 9H9a9 9 0 0 1-9-9z"));
  Object.assign(pen, { strokeStyle: NIGHT, lineWidth: 2.2, lineCap: "round", lineJoin: "round" });
  for (const { props } of /** @type {VNode[]} */ (animal(name, mood).children.filter(Boolean))) {
    const path = new Path2D(props.d ?? "M0 0h40v40H0z");
    pen.fillStyle = props.fill;
    if (props.fill) pen.fill(path);
    else pen.stroke(path);
  }
  pen.restore();
}

/** It stands on the pen's origin.
 * @param {Pen} pen @param {ReturnType<typeof podiumSteps>[0]} step @param {number[]} spot @param {Room} room */
function drawStep(pen, { place, people, isTie }, [middle, height], room) {
  const top = -height;
  const line = Math.min(50, 300 / people.length);
  const face = Math.min(place === 1 ? 240 : 180, STEP_WIDTH / people.length);
  pen.fillStyle = NIGHT;
  pen.fillRect(middle - STEP_WIDTH / 2, top, STEP_WIDTH, height);
  people.forEach(({ name, avatar }, index) => {
    write(
      pen,
      briefName(room, name),
      middle,
      top - 20 - line * (people.length - 1 - index),
      line * 0.85,
      STEP_WIDTH - 16,
    );
    const left = middle + (index - people.length / 2) * face;
    drawAnimal(pen, avatar, left, top - 24 - line * people.length - face, face, place === 1 ? "cheer" : undefined);
  });
  pen.fillStyle = GOLD;
  write(pen, isTie ? `${place} · ${t("scores.tie")}` : `${place}`, middle, top + 66, 56, STEP_WIDTH - 16);
  const { scoring } = room.terms;
  const total = t(scoring === "wins" ? "rounds_won" : "points", { count: people[0].total });
  const haveOneTotal = people.every((one) => one.total === people[0].total);
  if (spansRounds(room) && scoring !== "survivor" && haveOneTotal)
    write(pen, total, middle, top + 112, 34, STEP_WIDTH - 16);
}

/** @param {Pen} pen @param {Sent.AwardView} award @param {number} top @param {Room} room */
function drawAward(pen, award, top, room) {
  const [face, margin] = [AWARD_HEIGHT - 30, 56];
  const [own, other] = document.dir === "rtl" ? [SIZE - margin - face, margin] : [margin, SIZE - margin - face];
  const width = SIZE - 2 * (margin + face + 16);
  drawAnimal(pen, personOf(room, award.player).avatar, own, top, face, AWARD_LOOKS[award.award][1]);
  if (award.target) drawAnimal(pen, personOf(room, award.target).avatar, other, top, face, "wince");
  pen.fillStyle = GOLD;
  write(pen, withSigns(`${t(`award.${award.award}`)} · ${valueText(award)}`), SIZE / 2, top + 42, 46, width);
  pen.fillStyle = CREAM;
  write(
    pen,
    whoText(award, (id) => briefName(room, personOf(room, id).name)),
    SIZE / 2,
    top + 92,
    38,
    width,
  );
}

/** It leaves out the room's code, which would let anyone in. @param {Room} room @returns {string} a `data:` address */
export function poster(room) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: HEIGHT });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const { awards = [], at } = room.result ?? {};
  const floor = HEIGHT - FOOT - awards.length * AWARD_HEIGHT - 30;
  const dawn = pen.createRadialGradient(SIZE / 2, floor, 0, SIZE / 2, floor, SIZE);
  dawn.addColorStop(0, "#ffd66b");
  dawn.addColorStop(1, CREAM);
  pen.fillStyle = dawn;
  pen.fillRect(0, 0, SIZE, floor);
  Object.assign(pen, { fillStyle: NIGHT, textAlign: "center", direction: document.dir || "ltr" });
  pen.fillRect(0, floor, SIZE, HEIGHT);
  const day = at && new Date(at).toLocaleDateString(locale(), { dateStyle: "long" });
  write(pen, [room.title, day].filter(Boolean).join(" · "), SIZE / 2, 90, 44, SIZE - 80);
  write(pen, verdictText(room), SIZE / 2, 200, 84, SIZE - 80);
  for (const [index, award] of awards.entries()) drawAward(pen, award, floor + 40 + index * AWARD_HEIGHT, room);
  pen.fillStyle = GOLD;
  write(pen, "Lastcard", SIZE / 2, HEIGHT - 44, 48, SIZE);
  const steps = podiumSteps(room);
  pen.translate(steps.length === 2 ? STEP_WIDTH / 2 : 0, floor);
  for (const [index, step] of steps.entries()) drawStep(pen, step, STEPS[index], room);
  return canvas.toDataURL();
}
