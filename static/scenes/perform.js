// Plays one scene: its emblem travels from one face to another, along an arrow that stays to show who did it.

import { find, h, rem } from "../lib/dom.js";
import { state } from "../store/store.js";
import { t } from "../store/words.js";
import { animal } from "../ui/avatars.js";
import { briefName } from "../ui/names.js";
import { LOOKS } from "./looks.js";
import { along, boxOf, curve, faceOf, freePlace, middle, restingBox, towards } from "./places.js";
import { art, line, sized } from "./props.js";
import { sizeOf } from "./timeline.js";

/** @typedef {import("./timeline.js").Timeline} Timeline @typedef {import("./places.js").Box} Box
 * @typedef {import("./script.js").Scene} Scene @typedef {import("./looks.js").Look} Look */

const TRAVEL_MS = 260;
export const END_MS = 1100;
const MOOD_MS = 1500;

/** @param {Scene} scene */
const labelOf = ({ name, count }) =>
  name === "shout" ? t("action.uno") : count === undefined ? "" : `+${count || "?"}`;

/** @param {Scene} scene */
const captionOf = ({ name, cost }) => `${t(`${LOOKS[name].word}`)}${cost ? ` +${cost}` : ""}`;

/** The larger the hit, the larger its emblem. @param {Scene} scene */
function sizeFor({ count }) {
  const face = Math.max(find(".seat .avatar")?.offsetWidth ?? 0, 2.4 * rem());
  return face * (state.bigScreen ? 1.5 : 1.3) * (count ? Math.min(0.7 + count / 10, 1.8) : 1);
}

/** When a scene that begins at `start` reaches its targets. @param {Scene} scene @param {number} start */
export const impactOf = ({ by, on }, start) => (by && on.some((one) => one !== by) ? start + TRAVEL_MS : start);

/** The face grows and acts. @param {Timeline} timeline @param {Player} player @param {Mood | undefined} mood
 * @param {number} from @param {number} until */
export function act(timeline, { id }, mood, from, until) {
  const reels = mood === "wince" || mood === "dazed";
  const poses = reels
    ? ["rotate(-16deg)", "rotate(14deg)", "rotate(-8deg)", ""]
    : ["", "translateY(-12%)", "", "translateY(-8%)"];
  timeline.feel(id, mood, from, Math.max(until, from + MOOD_MS - TRAVEL_MS));
  timeline.move(
    faceOf(id),
    { transform: ["none", ...[...poses, ""].map((pose) => `scale(1.45) ${pose}`), "none"] },
    from,
    until,
  );
}

/** Draws the arrow, and returns the poses of what flies along it.
 * @param {Timeline} timeline @param {Box} from @param {Box} to @param {string} color @param {number} start @param {number} until */
export function shoot(timeline, from, to, color, start, until, travel = TRAVEL_MS, thickness = 0.14) {
  const [way, width] = [curve(from, to), Math.max(from.width, to.width) * thickness];
  timeline.prop(line(way, color, width, width * 3), [{ ...way[0], ms: start }], until);
  timeline.reserve({ ...way[2], width: width * 4, height: width * 4 }, until);
  const flight = [0, 0.25, 0.5, 0.75].map((share) => ({
    ...along(way, share),
    ms: start + share * travel,
    scale: 0.5 + share / 2,
  }));
  return [...flight, { ...to, ms: start + travel, scale: 1 }];
}

/** Brings something to rest where it hides nothing, smaller if need be.
 * @param {Timeline} timeline @param {VNode} node @param {Box} near @param {number} from @param {number} until
 * @param {{scales?: number[], reach?: number, tail?: string, avoid?: string}} [how] a tail of that colour points back */
export function restBeside(
  timeline,
  node,
  near,
  from,
  until,
  { scales = [1, 0.8, 0.6], reach = 3 * rem(), tail, avoid } = {},
) {
  const holder = timeline.add(node);
  const { width, height } = sizeOf(holder);
  for (const scale of scales) {
    const place = freePlace(near, width * scale + 4, height * scale + 4, near.width / 2 + reach, avoid);
    if (!place) continue;
    const crossesName = place.y - near.y > Math.abs(place.x - near.x);
    const edge = towards(near, place, near.width * 0.6 + (crossesName ? 1.3 * rem() : 0));
    timeline.reserve(place, until);
    if (tail) timeline.prop(line([edge, edge, place], tail, rem() * 0.35), [{ ...edge, ms: from }], until);
    holder.style.zIndex = "1"; // over its tail, and over cards
    timeline.present(
      holder,
      [
        { ...near, ms: from, scale: 0.5 },
        { ...place, ms: from + 110, scale: scale * 1.1 },
        { ...place, ms: from + 170, scale },
      ],
      until,
    );
    return true;
  }
  holder.remove();
  return false;
}

/** The big screen adds a close-up of both. @param {Timeline} timeline @param {Scene} scene @param {number} start */
export function closeUp(timeline, scene, start) {
  const [look, arena, room] = [LOOKS[scene.name], find(".arena"), state.view?.room];
  if (!arena || !room) return;
  /** @param {Player | undefined} player @param {Mood | undefined} mood */
  const portrait = (player, mood) =>
    player && h("span.portrait", null, animal(player.avatar, mood), h("bdi", null, briefName(room, player.name)));
  const targets = scene.on.length > 2 ? [] : scene.on.filter((one) => one !== scene.by);
  const banner = h(
    ".close-up",
    { style: { "--tint": look.color, "--width": `${arena.clientWidth}px` } },
    portrait(scene.by, scene.on[0] === scene.by ? look.target : look.doer),
    h("span.deed", { "data-aimed": scene.by && targets.length > 0 }, art(look.emblem, labelOf(scene))),
    targets.map((one) => portrait(one, look.target)),
    look.word && h("b.caption", null, captionOf(scene)),
  );
  const place = { x: boxOf(arena).x, y: innerHeight - 2.95 * rem() };
  timeline.prop(
    banner,
    [
      { ...place, ms: start, scale: 0.6 },
      { ...place, ms: start + 100 },
    ],
    END_MS,
  );
}

/** @param {Timeline} timeline @param {Scene} scene @param {number} start */
export function perform(timeline, scene, start) {
  const { name, by, on, count } = scene;
  const [look, impact, size, label] = [LOOKS[name], impactOf(scene, start), sizeFor(scene), labelOf(scene)];
  const boxesOf = (/** @type {Player[]} */ some) => some.flatMap(({ id }) => faceOf(id) ?? []).map(restingBox);
  const [[source], faces] = [boxesOf(by ? [by] : []), boxesOf(on)];
  const travels = source && impact > start;

  if (by && !on.includes(by)) act(timeline, by, look.doer, look.doer === "wince" ? impact : start, END_MS);
  if (look.hurts) timeline.feel(on[0].id, "sweat", 0, impact + TRAVEL_MS); // the view may show the outcome already
  for (const player of on) act(timeline, player, look.target, impact, END_MS);
  if (travels) timeline.sound(start, "whoosh");
  timeline.sound(impact, look.sound, name === "stack" ? 1 + Number(count) / 12 : 1 / (1 + (count ?? 0) / 16));

  for (const face of faces) {
    const flight = travels
      ? shoot(timeline, source, face, look.color, start, END_MS)
      : [{ ...face, ms: start, scale: 2 }];
    const landed = { ...face, ms: impact + 100, y: face.y - (name === "win" ? face.width * 0.85 : 0) };
    if (look.onFace)
      timeline.prop(sized(look.emblem, face.width * (name === "win" ? 1.2 : 1.9)), [...flight, landed], END_MS);
    else if (travels) timeline.prop(sized(look.missile ?? look.emblem, size, label), flight);
  }
  for (const face of [...faces, ...(source ? [source] : [])]) {
    const size = face.width * (look.onFace && face !== source ? 2 : 1.45);
    timeline.reserve({ ...face, width: size, height: size * (name === "win" ? 1.4 : 1) }, END_MS);
  }
  look.more?.({ ...scene, timeline, start, impact, end: END_MS, faces });

  const word = look.word && h("b.stamp", { style: { "--tint": look.color } }, captionOf(scene));
  const sign = h(".sign", { "data-scene": name }, !look.onFace && sized(look.emblem, size, label), word);
  const near = (faces.length > 1 && source) || faces[0] || source || middle();
  const tail = faces.length || !source ? undefined : look.color;
  timeline.prepare(impact, (gone) =>
    [3 * rem(), innerHeight / 2].some((reach) =>
      restBeside(timeline, sign, near, impact - gone, END_MS - gone, { tail, reach }),
    ),
  );
}
