// Quiet sounds, made on the spot: a rustle for a card, a chime for one that goes home.

import { isHome } from "../core/position.js";
import { isWon } from "../core/rules.js";
import { settings } from "../sync/settings.js";

/** @import { Position } from "../core/position.js" */

/** In hertz: the pitch of the rustle, and the notes played after it. */
const SOUNDS = {
  move: { rustle: 1100, notes: [] },
  draw: { rustle: 2300, notes: [] },
  home: { rustle: 1500, notes: [784] },
  refusal: { rustle: 0, notes: [196] },
  solved: { rustle: 0, notes: [587, 784, 988] },
  win: { rustle: 0, notes: [392, 494, 587, 784, 988, 1175, 1568] },
};
const RUSTLE_S = 0.07;
const NOTE_S = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {Position} before @param {Position} after @returns {keyof typeof SOUNDS} */
export function soundOf(before, after) {
  if (isWon(after)) return "win";
  if (Object.keys(after.piles).some((pile) => isHome(pile) && after.piles[pile] !== before.piles[pile])) return "home";
  return after.piles.stock === before.piles.stock ? "move" : "draw";
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!settings.sounds) return;
  audio ??= new AudioContext();
  audio.resume();
  const { rustle, notes } = SOUNDS[name];
  if (rustle) {
    const buffer = audio.createBuffer(1, RUSTLE_S * audio.sampleRate, audio.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
      0,
    );
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: rustle });
    fade(noise.connect(filter), noise, { volume: 0.3, wait: 0, length: RUSTLE_S });
  }
  for (const [index, frequency] of notes.entries()) {
    const string = new OscillatorNode(audio, { type: "triangle", frequency });
    fade(string, string, { volume: 0.05, wait: index * NOTE_S, length: notes.length > 1 ? 0.9 : 0.25 });
  }
}

/** @param {AudioNode} output @param {AudioScheduledSourceNode} source @param {{volume: number, wait: number, length: number}} shape */
function fade(output, source, { volume, wait, length }) {
  const { context } = source;
  const start = context.currentTime + wait;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}
