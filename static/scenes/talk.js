// What people say and throw comes from their seats.

import { find, h, rem } from "../lib/dom.js";
import { playerOf } from "../store/queries.js";
import { state } from "../store/store.js";
import { animal } from "../ui/avatars.js";
import { briefName } from "../ui/names.js";
import { act, restBeside, shoot } from "./perform.js";
import { boxOf, faceOf, freePlace, restingBox } from "./places.js";
import { hasArt, sized, WHITE } from "./props.js";
import { sizeOf } from "./timeline.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */

const [THROW_MS, SHOWN_MS, SPEECH_MS, TV_SPEECH_MS] = [380, 1300, 4000, 8000];

/** How each makes its sender feel, and then its target. @type {Record<string, Mood[]>} */
const MOODS = {
  smile: ["cheer", "cheer"],
  laugh: ["gloat", "cross"],
  wow: ["sweat"],
  sad: ["wince"],
  angry: ["cross", "sweat"],
  love: ["cheer", "cheer"],
  tomato: ["gloat", "wince"],
  snowball: ["gloat", "dazed"],
  flower: ["cheer", "cheer"],
};

/** Someone with no face on this screen, as from the bench, leans in at its edge.
 * @param {Timeline} timeline @param {Player} player @param {Room} room @param {number} until */
function placeOf(timeline, player, room, until) {
  const face = faceOf(player.id);
  if (face) return restingBox(face);
  const guest = timeline.add(h(".guest", null, animal(player.avatar), h("bdi", null, briefName(room, player.name))));
  const [{ width, height }, table] = [sizeOf(guest), boxOf(find(".arena") ?? find("main") ?? document.body)];
  const corner = {
    x: table.x + (table.width - width) / 2,
    y: Math.min(table.y + table.height / 2, innerHeight / 1.5) - height / 2,
  };
  const place = freePlace(corner, width, height, innerHeight) ?? { ...corner, width, height };
  timeline.reserve(place, until);
  timeline.present(
    guest,
    [
      { ...place, ms: 0, scale: 0.3 },
      { ...place, ms: 100 },
    ],
    until,
  );
  return { ...place, width: 2.6 * rem() };
}

/** @param {Timeline} timeline @param {RoomEvent} event @param {Room} room */
export function showReaction(timeline, { player, to, text = "" }, room) {
  const [sender, target] = [playerOf(room, player), to === player ? undefined : playerOf(room, to)];
  const [[own, theirs] = [], until] = [MOODS[text], SHOWN_MS];
  if (!sender || !own) return;
  const from = placeOf(timeline, sender, room, until);
  act(timeline, sender, own, 0, until);
  if (!target) {
    timeline.sound(0, "chat");
    return restBeside(timeline, sized(text, 3 * rem()), from, 0, until, { tail: WHITE, reach: innerHeight / 3 });
  }
  const [face, impact, splat] = [placeOf(timeline, target, room, until), THROW_MS, `${text}_splat`];
  const flight = shoot(timeline, from, face, WHITE, 0, until, THROW_MS, 0.06);
  const size = Math.max(face.width, 2.5 * rem());
  act(timeline, target, theirs, impact, until);
  timeline.sound(impact, hasArt(splat) ? "splat" : "chime");
  if (hasArt(splat)) {
    timeline.prop(
      sized(text, size * 0.8),
      flight.map((pose, index) => ({ ...pose, turn: index * 100 })),
    );
    timeline.prop(
      sized(splat, size * 1.5),
      [
        { ...face, ms: impact, scale: 0.5 },
        { ...face, ms: impact + 80 },
      ],
      until,
    );
  } else {
    const atTheEar = { x: face.x - size * 0.6, y: face.y - size * 0.4, ms: impact + 100 };
    timeline.prop(sized(text, size * 0.8), [...flight, atTheEar], until);
  }
}

/** A speech bubble, if there is room for one beside its speaker. @param {Timeline} timeline @param {RoomEvent} line @param {Room} room */
export function showSpeech(timeline, { player, text }, room) {
  const [speaker, until] = [playerOf(room, player), state.bigScreen ? TV_SPEECH_MS : SPEECH_MS];
  if (!speaker || !find(".arena") || state.sheet) return false;
  const [name, words] = [
    h("b", null, h("bdi", null, briefName(room, speaker.name))),
    h("bdi", { translate: "yes" }, text),
  ];
  act(timeline, speaker, undefined, 0, 500);
  const from = placeOf(timeline, speaker, room, until);
  const how = { scales: [1], avoid: ".stock, .bar button", tail: WHITE, reach: 4 * rem() };
  return [false, true].some((isNarrow) =>
    restBeside(timeline, h("p.speech", { "data-narrow": isNarrow }, name, " ", words), from, 0, until, how),
  );
}
