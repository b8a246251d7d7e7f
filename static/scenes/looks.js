// What sets each scene apart: its emblem, its colour, its sound, and how it makes the animals feel.

import { find, h, rem } from "../lib/dom.js";
import { seated } from "../store/queries.js";
import { state } from "../store/store.js";
import { COLORS } from "../ui/cards.js";
import { shaking } from "../ui/effects.js";
import { shape } from "../ui/icons.js";
import { cardsOf, pass } from "./cards.js";
import { middle } from "./places.js";
import { BLUE, GOLD, GREEN, ORANGE, PURPLE, RED, sized } from "./props.js";

/** @typedef {import("./timeline.js").Timeline} Timeline @typedef {import("./places.js").Box} Box
 * @typedef {import("./script.js").Scene & {timeline: Timeline, start: number, impact: number, end: number, faces: Box[]}} Moment
 *   `faces` are those of `on`
 *
 * @typedef {object} Look
 * @property {string} emblem
 * @property {string} [missile] what travels, if that is not the emblem
 * @property {true} [onFace] the emblem stays on the face, which shows through it
 * @property {string} color
 * @property {string} sound
 * @property {string} [word] a message
 * @property {Mood} [doer]
 * @property {Mood} [target]
 * @property {true} [hurts] so its target may answer
 * @property {(moment: Moment) => void} [more]
 */

/** Only the felt shakes, so that seats and piles stay where they are tapped and measured. @param {Moment} moment */
function quake({ timeline, impact, count = 10 }) {
  if (count > 2) timeline.move(find(".felt"), { transform: shaking(Math.min(count, 12) * 1.5) }, impact, impact + 320);
}

/** @param {Moment} moment */
function shock(moment) {
  const {
    timeline,
    impact,
    faces: [face],
    count = 0,
  } = moment;
  quake(moment);
  for (let ring = 0; face && ring < Math.min(3, count / 3); ring++)
    timeline.prop(sized("ring", face.width * 3), [
      { ...face, ms: impact + ring * 90, scale: 0.5 },
      { ...face, ms: impact + ring * 90 + 200, scale: 0.7 + Math.min(count, 12) / 20 },
    ]);
}

/** Bursts from a point or, with none, rains. @param {Timeline} timeline @param {Box | null} from @param {number} start */
export function confetti(timeline, from, start) {
  for (let piece = 0; piece < 24; piece++) {
    const [color, x] = [COLORS.light[piece % 4], Math.random() * innerWidth];
    const leaves = start + piece * (from ? 6 : 25);
    timeline.prop(h(".confetti", { "data-color": color }, shape(color)), [
      { ...(from ?? { x, y: -rem() }), ms: leaves },
      { x, y: innerHeight * (from ? Math.random() : 1.05), ms: leaves + 740, turn: piece * 25 },
    ]);
  }
}

/** Puts a prop on each target's face, from the impact on.
 * @param {Moment} moment @param {string} name @param {number} size in faces */
function adorn({ timeline, impact, end, faces }, name, size, spin = 0) {
  for (const face of faces)
    timeline.prop(
      sized(name, face.width * size),
      [
        { ...face, ms: impact, scale: 0.3 },
        { ...face, ms: impact + 120, turn: spin / 4 },
        { ...face, ms: end - 130, turn: spin },
      ],
      end,
    );
}

/** @param {Moment} moment */
function turnTheTable({ timeline, start }) {
  const turning = ["perspective(250vw) rotateY(180deg)", "perspective(250vw) rotateY(0)"];
  timeline.move(find(".felt"), { transform: turning }, start, start + 550);
  for (const card of document.querySelectorAll(".held > *, .stock, .backs"))
    timeline.move(card, { transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] }, start, start + 450);
}

/** Arrows run round the piles, the new way. @param {Moment} moment */
function showDirection({ timeline, start, end }) {
  const piles = middle();
  const node = h("div", { "data-way": state.view?.game?.direction }, sized("circuit", piles.width * 1.45));
  const way = Number(state.view?.game?.direction);
  timeline.prop(
    node,
    [0, 1].map((share) => ({ ...piles, ms: start + share * (end - start - 130), turn: way * (share - 1) * 220 })),
    end,
  );
}

/** @param {Moment} moment @param {(seats: number[], index: number) => Element | null} whither */
function passHands({ timeline, start }, whither) {
  const { room, game } = /** @type {View} */ (state.view);
  const seats = [...seated(room).keys()].filter((seat) => game?.counts[seat]);
  if (game?.direction === -1) seats.reverse();
  for (const [index, seat] of seats.entries()) pass(timeline, cardsOf(seat), whither(seats, index), start, 2);
}

/** @type {Look} */
const SKIP = {
  emblem: "stop",
  onFace: true,
  color: BLUE,
  sound: "skip",
  word: "moment.skipped",
  doer: "cheer",
  target: "cross",
};
/** @type {Look} */
const FLIP = {
  emblem: "moon",
  color: PURPLE,
  sound: "flip",
  word: "moment.flipped",
  doer: "gloat",
  more: turnTheTable,
};
/** @type {Look} */
const HIT = { emblem: "star", color: RED, sound: "hit", doer: "gloat", target: "wince", hurts: true, more: shock };
/** @type {Look} */
const SWAP = { emblem: "swap", color: PURPLE, sound: "swap", word: "moment.swapped", doer: "gloat" };
/** @type {Look} */
const CHALLENGE = { emblem: "lens", missile: "lens", color: BLUE, sound: "challenge" };

/** @type {Record<string, Look>} */
export const LOOKS = {
  hit: HIT,
  stack: { emblem: "bomb", color: ORANGE, sound: "stack", doer: "gloat", target: "sweat" },
  burst: { ...HIT, emblem: "blast", missile: "bomb", color: ORANGE, sound: "burst" },
  skip: SKIP,
  skip_all: { ...SKIP, word: "moment.skipped_all" },
  reverse: {
    emblem: "u_turn",
    color: GREEN,
    sound: "reverse",
    word: "moment.reversed",
    doer: "cheer",
    more: showDirection,
  },
  dusk: FLIP,
  dawn: { ...FLIP, emblem: "sun", color: ORANGE },
  swap: {
    ...SWAP,
    target: "sweat",
    more({ timeline, by, on: [other], start }) {
      pass(timeline, cardsOf(by?.seat), cardsOf(other.seat), start);
      pass(timeline, cardsOf(other.seat), cardsOf(by?.seat), start);
    },
  },
  rotate: {
    ...SWAP,
    word: "moment.rotated",
    more: (moment) => passHands(moment, (seats, index) => cardsOf(seats[(index + 1) % seats.length])),
  },
  mix: { ...SWAP, emblem: "shuffle", word: undefined, more: (moment) => passHands(moment, () => find(".piles")) },
  bluff: { ...CHALLENGE, emblem: "lie", color: RED, word: "moment.bluff", doer: "gloat", target: "wince", hurts: true },
  no_bluff: {
    ...CHALLENGE,
    emblem: "truth",
    word: "moment.fair",
    doer: "wince",
    target: "cheer",
    more: (moment) => adorn(moment, "halo", 2),
  },
  shout: { emblem: "shout", color: GOLD, sound: "shout", doer: "cheer" },
  catch: { ...HIT, emblem: "net", onFace: true, color: GREEN, sound: "catch", word: "moment.caught", more: undefined },
  knockout: {
    ...HIT,
    emblem: "glove",
    sound: "knockout",
    word: "moment.knock_out",
    target: "dazed",
    more(moment) {
      quake(moment);
      adorn(moment, "stars", 1.7, 160);
    },
  },
  roulette: {
    emblem: "wheel",
    color: PURPLE,
    sound: "roulette",
    word: "moment.roulette",
    doer: "gloat",
    target: "sweat",
  },
  block: { emblem: "shield", color: BLUE, sound: "block", word: "moment.blocked", doer: "cross", target: "gloat" },
  jump: { emblem: "bolt", color: GOLD, sound: "jump", word: "moment.jumped", doer: "gloat" },
  shed: { emblem: "discardall", color: PURPLE, sound: "shed", word: "moment.shed", doer: "cheer" },
  out: { emblem: "flag", color: GREEN, sound: "out", word: "moment.went_out", doer: "cheer" },
  time: { emblem: "clock", color: RED, sound: "time", word: "moment.time_up" },
  win: {
    emblem: "crown",
    onFace: true,
    color: GOLD,
    sound: "win",
    word: "moment.won",
    target: "cheer",
    more(moment) {
      adorn(moment, "rays", 2.6, 50);
      confetti(moment.timeline, moment.faces[0], moment.impact);
    },
  },
};
