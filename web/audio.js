// Plays the sounds that the game synthesises.

import { onEachGesture } from "./gesture.js";

/** @type {AudioBuffer[]} */
const sounds = [];
/** @type {AudioContext | undefined} */
let context;

// Browsers start audio only inside a gesture, and iOS stops it again after a call.
onEachGesture(() => {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
});

/** @param {Float32Array} samples @param {number} sampleRate */
export function addSound(samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  sounds.push(buffer);
}

/** @param {number} number @param {number} volume @param {number} pan */
export function playSound(number, volume, pan) {
  // Sounds given to a suspended context would all come out together when it starts.
  if (context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer: sounds[number] });
  const [gain, panner] = [new GainNode(context, { gain: volume }), new StereoPannerNode(context, { pan })];
  source.connect(gain).connect(panner).connect(context.destination);
  source.start();
}
