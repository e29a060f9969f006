// Plays the sounds that the game synthesises.

import { onEachGesture } from "./gesture.js";

/** @type {AudioBuffer[]} */
const sounds = [];
/** @type {AudioContext | undefined} */
let context;
/** Until this time a suspended context is ours to start, and sounds may wait for it. */
let restsUntil = 0;
let restTimer = 0;

/** A running context keeps the sound hardware awake, so it rests after this many silent milliseconds. */
const SILENCE = 10_000;

/** How long it may take to wake, in milliseconds. */
const WAKING = 200;

function wakeSound() {
  if (context?.state !== "running") context?.resume().catch(() => {});
  restsUntil = Math.min(restsUntil, performance.now() + WAKING);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    if (context?.state !== "running") return;
    restsUntil = Infinity;
    void context.suspend();
  }, SILENCE);
}

// Browsers start audio only inside a gesture, and iOS stops it again after a call.
onEachGesture(() => {
  context ??= new AudioContext();
  wakeSound();
});

/** @param {Float32Array} samples @param {number} sampleRate */
export function addSound(samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  sounds.push(buffer);
}

/** @param {number} number @param {number} volume @param {number} pan */
export function playSound(number, volume, pan) {
  // Sounds given to a context that the browser has stopped would all come out together when it starts.
  if (!context || (context.state !== "running" && performance.now() > restsUntil)) return;
  wakeSound();
  const source = new AudioBufferSourceNode(context, { buffer: sounds[number] });
  const [gain, panner] = [new GainNode(context, { gain: volume }), new StereoPannerNode(context, { pan })];
  source.connect(gain).connect(panner).connect(context.destination);
  source.start();
}
