// All that one move or remark shows over the page. It takes no tap, and moves only by transform and
// opacity. With reduced motion, whatever comes to rest is simply there, and nothing else is shown.

import { find, patch } from "../lib/dom.js";
import { without } from "../store/storage.js";
import { set, state } from "../store/store.js";
import { wantsNoMotion } from "../ui/effects.js";
import { sound } from "../ui/sound.js";
import { boxOf, taken } from "./places.js";

const [FADE_MS, STILL_MS, LEAD_MS] = [120, 1100, 40];

/** @typedef {import("./places.js").Point & {ms: number, scale?: number, turn?: number}} Pose */

/** The cue that ends each player's mood. @type {Record<string, Animation>} */
const moodEnds = {};

/** @param {Pose} pose */
const transformOf = ({ x, y, scale = 1, turn = 0 }) => `translate(${x}px, ${y}px) scale(${scale}) rotate(${turn}deg)`;

/** @param {Animation} animation @param {() => void} tidy whether it ran out or was cut */
const after = (animation, tidy) => animation.finished.then(tidy, tidy);

export class Timeline {
  /** @type {Animation[]} */
  #animations = [];
  /** @type {import("./places.js").Box[]} */
  #places = [];
  #rate = 1;

  /** @param {number} ms */
  #timer(ms) {
    const timer = new Animation(new KeyframeEffect(null, null, ms), document.timeline);
    timer.play();
    return this.#own(timer);
  }

  /** @param {Animation} animation */
  #own(animation) {
    if (this.#rate !== 1) animation.playbackRate = this.#rate;
    this.#animations.push(animation);
    return animation;
  }

  /** @param {number} ms @param {() => void} act */
  later(ms, act) {
    if (ms) this.#timer(ms).onfinish = act;
    else act();
  }

  /** A still has all its cues at once. @param {number} ms @param {() => void} act */
  cue(ms, act) {
    this.later(wantsNoMotion() ? 0 : ms, act);
  }

  /** Builds a part just before it is due, since a whole scene at once would stall a slow phone.
   * @param {number} ms @param {(gone: number) => void} build is told how much of the scene's time has gone by then */
  prepare(ms, build) {
    const gone = wantsNoMotion() ? 0 : Math.max(0, ms - LEAD_MS);
    this.later(gone, () => build(gone));
  }

  /** @param {number} ms @param {string} name @param {number} [pitch] */
  sound(ms, name, pitch) {
    this.cue(ms, () => sound(name, pitch));
  }

  /** @param {string} id @param {Mood | undefined} mood @param {number} from @param {number} until */
  feel(id, mood, from, until) {
    if (!mood) return;
    const end = this.#timer(until);
    // A mood redraws the page, which can wait until something moves.
    this.cue(Math.max(from, 1), () => {
      moodEnds[id] = end;
      set({ moods: { ...state.moods, [id]: mood } });
    });
    after(end, () => moodEnds[id] === end && set({ moods: without(state.moods, id) }));
  }

  /** Moves a part of the page itself.
   * @param {Element | null} element @param {PropertyIndexedKeyframes} frames @param {number} from @param {number} until */
  move(element, frames, from, until) {
    if (element && !wantsNoMotion()) this.#own(element.animate(frames, { delay: from, duration: until - from }));
  }

  /** Puts it on the stage, unseen as yet, so that it can be measured. @param {VNode} node */
  add(node) {
    const holder = document.createElement("div");
    patch(holder, [node]);
    find("#effects")?.append(holder);
    return holder;
  }

  /** Takes it through its poses, and lets it rest in the last one. Without `until`, it goes on reaching that.
   * @param {HTMLElement} holder @param {Pose[]} poses @param {number} [until] */
  present(holder, poses, until) {
    const [{ ms: from }, last] = [poses[0], poses[poses.length - 1]];
    if (wantsNoMotion()) {
      Object.assign(holder.style, { transform: transformOf(last), opacity: 1 });
      return after(this.#timer(Math.max(until ?? 0, STILL_MS)), () => holder.remove());
    }
    const end = until ?? last.ms;
    const rests = until
      ? [
          { ...last, ms: Math.max(last.ms, until - FADE_MS) },
          { ...last, ms: until },
        ]
      : [];
    const frames = [...poses, ...rests].map((pose) => ({
      transform: transformOf(pose),
      opacity: pose.ms === until ? 0 : 1,
      offset: (pose.ms - from) / (end - from),
    }));
    after(this.#own(holder.animate(frames, { delay: from, duration: end - from })), () => holder.remove());
  }

  /** @param {VNode} node @param {Pose[]} poses @param {number} [until] */
  prop(node, poses, until) {
    if (!until && wantsNoMotion()) return;
    this.prepare(poses[0].ms, (gone) => {
      const left = poses.map((pose) => ({ ...pose, ms: pose.ms - gone }));
      this.present(this.add(node), left, until && until - gone);
    });
  }

  /** Keeps other things off that place. @param {import("./places.js").Box} place @param {number} until */
  reserve(place, until) {
    this.#places.push(place);
    taken.add(place);
    after(this.#timer(until), () => taken.delete(place));
  }

  #release() {
    for (const place of this.#places) taken.delete(place);
  }

  hurry() {
    this.#release();
    this.#rate = 4;
    for (const animation of this.#animations) animation.playbackRate = this.#rate;
  }

  cut() {
    this.#release();
    for (const animation of this.#animations) animation.cancel();
  }
}

/** @param {HTMLElement} holder from `add` */
export const sizeOf = (holder) => boxOf(holder.children[0]);
