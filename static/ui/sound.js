// Synthesised sounds, and vibration. A card is a burst of filtered noise: a snap is short, a slide is long.

import { recall } from "../store/storage.js";
import { set } from "../store/store.js";

/** @typedef {[seconds: number, fromHertz: number, toHertz: number, loudness: number]} Burst */
/** @type {Burst} */
const SNAP = [0.06, 2600, 900, 1.1];
/** @type {Burst} */
const THUD = [0.12, 260, 90, 2.4];
/** @type {Burst} */
const SLIDE = [0.13, 1500, 5000, 0.35];
const RIFFLE = Array(12).fill([0.035, 3800, 2600, 0.45]);

/** Bursts in a row, notes in hertz, and a vibration in milliseconds.
 * @type {Record<string, {cards?: Burst[], notes?: number[], buzz?: number[]}>} */
const SOUNDS = {
  dealt: { cards: RIFFLE },
  reshuffled: { cards: RIFFLE },
  played: { cards: [SNAP, THUD] },
  drew: { cards: [SLIDE] },
  shed: { cards: [SNAP, SNAP, SNAP] },
  swapped: { cards: [SLIDE, SLIDE] },
  rotated: { cards: [SLIDE, SLIDE, SLIDE] },
  mixed: { cards: RIFFLE },
  heavy: { cards: [THUD, ...RIFFLE], notes: [110, 82], buzz: [120] },
  turn: { notes: [523, 784], buzz: [40] },
  skipped: { notes: [440, 294] },
  skipped_all: { notes: [440, 349, 294] },
  reversed: { notes: [392, 523, 392] },
  pending: { notes: [294, 370, 440] },
  roulette: { cards: RIFFLE, notes: [392, 440, 494, 523, 587] },
  knocked_out: { cards: [THUD, THUD], notes: [330, 247, 165, 110], buzz: [200] },
  flipped: { cards: [[0.4, 600, 6000, 0.5]], notes: [659, 494, 330, 165], buzz: [80] },
  uno: { notes: [659, 880], buzz: [30] },
  caught: { notes: [880, 440, 220], buzz: [60, 40, 60] },
  went_out: { notes: [523, 659, 784] },
  won: { notes: [523, 659, 784, 1047], buzz: [40, 40, 120] },
  finale: { notes: [523, 523, 523, 698, 880, 784, 880, 1047, 1047, 1397] },
  newcomer: { notes: [587, 740, 880], buzz: [40] },
  chat: { notes: [988] },
  refused: { notes: [147], buzz: [20] },
};
const NOTE_SECONDS = 0.085;

/** @type {{context: AudioContext, noise: AudioBuffer} | undefined} */
let audio;

/** Whether a tap would bring sound. */
export const isSilent = () => "AudioContext" in window && (recall().quiet || audio?.context.state !== "running");

// Browsers allow sound only after a tap or a key.
addEventListener("click", () => {
  if (recall().quiet || !("AudioContext" in window)) return;
  if (!audio) {
    const context = new AudioContext();
    const noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.getChannelData(0).set(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
    context.onstatechange = () => set();
    audio = { context, noise };
  }
  if (audio.context.state !== "running") audio.context.resume().catch(() => {});
});

/** @param {AudioScheduledSourceNode} source @param {AudioNode} last @param {number} start @param {number} seconds
 * @param {number} loudness */
function fade(source, last, start, seconds, loudness) {
  const volume = source.context.createGain();
  volume.gain.setValueAtTime(loudness * recall().volume ** 2 + 0.0002, start);
  volume.gain.exponentialRampToValueAtTime(0.0002, start + seconds);
  last.connect(volume).connect(source.context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {string} name an event's type; most have no sound */
export function sound(name) {
  if (!SOUNDS[name] || audio?.context.state !== "running" || recall().quiet) return;
  const { context, noise } = audio;
  const { cards = [], notes = [], buzz } = SOUNDS[name];
  if (buzz) navigator.vibrate?.(buzz);
  let start = context.currentTime;
  for (const [seconds, from, to, loudness] of cards) {
    const [source, filter] = [context.createBufferSource(), context.createBiquadFilter()];
    source.buffer = noise;
    filter.type = "bandpass";
    filter.frequency.setValueAtTime(from, start);
    filter.frequency.exponentialRampToValueAtTime(to, start + seconds);
    fade(source, source.connect(filter), start, seconds * 1.6, loudness);
    start += seconds * 0.7;
  }
  for (const [index, frequency] of notes.entries()) {
    const tone = context.createOscillator();
    tone.type = "triangle";
    tone.frequency.value = frequency;
    fade(tone, tone, context.currentTime + index * NOTE_SECONDS, NOTE_SECONDS * 3, 0.28);
  }
}
