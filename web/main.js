// Joins the game to the page, and starts it.

import { addSound } from "./audio.js";
import { bridge } from "./bridge.js";
import { openGraphics, watchSize } from "./graphics.js";
import { createHost } from "./host.js";
import { useCode } from "./jobs.js";
import { hasRestartedTooOften, restart, restartOnLoss, wasRestarted } from "./restart.js";
import { countDownloaded, showFailure } from "./splash.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));
const mirror = /** @type {HTMLElement} */ (document.getElementById("mirror"));

/**
 * Lets `src/platform/web.rs` call the host's methods.
 * @param {Record<string, (request: any) => unknown>} host
 */
function serve(host) {
  Object.assign(importObject.env, bridge(host, () => wasm_memory));
  importObject.env.host_add_sound = (pointer, count, rate) =>
    addSound(new Float32Array(wasm_memory.buffer, pointer, count), rate);
}

/**
 * The bar knows the file's own size, since the server gives only that of its compressed form.
 * @param {URL} url
 */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    countDownloaded(chunk.value.length);
  }
  return new Blob(chunks, { type: "application/wasm" });
}

/** miniquad's loader keeps its failures to itself, so it is handed a file that is known to work. */
async function loadGame() {
  const game = await download(new URL("alkkagi.wasm", import.meta.url));
  const code = await game.arrayBuffer();
  if (!WebAssembly.validate(code)) return showFailure("no-wasm");
  useCode(code);
  load(URL.createObjectURL(game));
  // Browsers allow one only on HTTPS and localhost. Without it the game just needs the network to start.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

function start() {
  const giveUp = () => showFailure("lost-graphics");
  if (hasRestartedTooOften) return giveUp();
  if (typeof WebAssembly === "undefined") return showFailure("no-wasm");
  // Just after a loss, the browser may have no context to give for a moment.
  if (!openGraphics(canvas)) return wasRestarted ? restart(giveUp) : showFailure("no-webgl");

  restartOnLoss(canvas, giveUp);
  watchSize(canvas, mirror);
  serve(createHost(mirror));
  loadGame().catch(() => showFailure("no-download"));
}

start();
