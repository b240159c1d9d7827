import { stored } from "./storage.js";

/** Each tune is its notes in hertz. */
const TUNES = {
  throw: [330],
  won: [523, 784],
  lost: [294, 220],
  drew: [392, 392],
  victory: [523, 659, 784, 1047],
  defeat: [392, 330, 262, 196],
  call: [880, 659, 880, 1175],
  emote: [988],
  alarm: [932, 466, 932, 466, 932, 466],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => stored.get("muted") === true;
export const toggleMuted = () => stored.set("muted", !isMuted());

/** Browsers let sound start only from a gesture; after one, a background tab may ring too. */
export function unlockSound() {
  if (isMuted() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  if (!audio || isMuted()) return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + NOTE_SECONDS * 2.5;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
