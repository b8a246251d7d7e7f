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

/** Bursts in a row, notes in hertz, and a vibration in milliseconds. With `glide`, each note slides by that factor.
 * @type {Record<string, {cards?: Burst[], notes?: number[], wave?: OscillatorType, glide?: number, buzz?: number[]}>} */
const SOUNDS = {
  deal: { cards: RIFFLE },
  lay: { cards: [SNAP, THUD] },
  slide: { cards: [SLIDE] },
  whoosh: { cards: [[0.25, 500, 3000, 0.5]] },
  turn: { notes: [523, 784], buzz: [40] },
  // The two alarms: one note again and again, and two far apart.
  exposed: { notes: [1175, 0, 1175, 0, 1175], wave: "sine", buzz: [60, 40, 60] },
  catchable: { notes: [1760, 880, 1760, 880], wave: "sine", buzz: [120] },
  hit: { cards: [THUD, SNAP], notes: [196], wave: "square", glide: 0.4, buzz: [70] },
  stack: { cards: [[0.35, 6000, 7000, 0.3]], notes: [294, 294, 370], wave: "square" },
  burst: { cards: [[0.5, 900, 50, 4], THUD], notes: [98], wave: "sawtooth", glide: 0.3, buzz: [160] },
  skip: { notes: [185, 0, 185], wave: "sawtooth" },
  reverse: { notes: [784, 0, 0, 392], wave: "sine", glide: 0.5 },
  flip: { cards: [[0.4, 600, 6000, 0.5]], notes: [659, 494, 330, 165], buzz: [80] },
  swap: { cards: [SLIDE, SLIDE, SLIDE], notes: [392, 587, 392, 587], wave: "sine" },
  challenge: { cards: [THUD, THUD], notes: [220, 233, 0, 311], wave: "sawtooth" },
  shout: { notes: [659, 0, 880], wave: "square", glide: 1.12, buzz: [30] },
  catch: { notes: [2093, 2349, 2093, 2349], wave: "sine", buzz: [60, 40, 60] },
  knockout: { cards: [THUD, THUD], notes: [1319, 0, 1319, 0, 1319], buzz: [200] },
  roulette: { cards: RIFFLE, notes: [392, 440, 494, 523, 587] },
  block: { cards: [THUD], notes: [1568] },
  jump: { notes: [330], wave: "sine", glide: 3 },
  shed: { cards: [SNAP, SNAP, SNAP] },
  out: { notes: [523, 659, 784] },
  time: { notes: [880, 0, 880, 0, 880], wave: "square" },
  win: { notes: [523, 659, 784, 1047, 784, 1047], buzz: [40, 40, 120] },
  finale: { notes: [523, 523, 523, 698, 880, 784, 880, 1047, 1047, 1397] },
  splat: { cards: [[0.15, 1200, 200, 1.6]] },
  chime: { notes: [1047, 1319], wave: "sine" },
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
for (const name of ["click", "keydown"]) addEventListener(name, wake);

function wake() {
  if (recall().quiet || !("AudioContext" in window)) return;
  if (!audio) {
    const context = new AudioContext();
    const noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.getChannelData(0).set(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
    context.onstatechange = () => set();
    audio = { context, noise };
  }
  if (audio.context.state !== "running") audio.context.resume().catch(() => {});
}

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

/** @param {string} name @param {number} [pitch] of its notes, as a factor */
export function sound(name, pitch = 1) {
  if (!SOUNDS[name] || audio?.context.state !== "running" || recall().quiet) return;
  const { context, noise } = audio;
  const { cards = [], notes = [], wave = "triangle", glide = 1, buzz } = SOUNDS[name];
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
    if (!frequency) continue;
    const [tone, begins, seconds] = [
      context.createOscillator(),
      context.currentTime + index * NOTE_SECONDS,
      NOTE_SECONDS * 3,
    ];
    tone.type = wave;
    tone.frequency.setValueAtTime(frequency * pitch, begins);
    tone.frequency.exponentialRampToValueAtTime(frequency * pitch * glide, begins + seconds);
    fade(tone, tone, begins, seconds, wave === "triangle" || wave === "sine" ? 0.28 : 0.12); // the others are harsher
  }
}
