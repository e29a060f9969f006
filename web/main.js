// Joins the game to the page, and starts it.

import { addSound } from "./audio.js";
import { bridge } from "./bridge.js";
import { codeFile, compile } from "./code.js";
import { firstTap } from "./first-tap.js";
import { openGraphics, watchSize } from "./graphics.js";
import { createHost, watchPage } from "./host.js";
import { loadThinker } from "./jobs.js";
import { hasRestartedTooOften, restart, restartOnLoss, wasRestarted } from "./restart.js";
import { findServer } from "./server.js";
import { connectEarly } from "./socket.js";
import { countDownloaded, fillBar, showFailure } from "./splash.js";

/** In milliseconds. Until then the network and the processor are left to the first screen. */
const THINKER_DELAY = 1000;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));
const mirror = /** @type {HTMLElement} */ (document.getElementById("mirror"));

/**
 * Lets `src/platform/web.rs` call the host's methods.
 * @param {Record<string, (request: any) => unknown>} host
 */
function serve(host) {
  Object.assign(importObject.env, bridge(host, () => wasm_memory));
  importObject.env.host_now = () => performance.now() / 1000;
  importObject.env.host_add_sound = (pointer, count, rate) =>
    addSound(new Float32Array(wasm_memory.buffer, pointer, count), rate);
}

/**
 * The progress bar holds the file's full size, since the server reports only the compressed size.
 * @param {Response} response
 */
async function followDownload(response) {
  if (!response.ok) throw new Error(response.statusText);
  // Reading a file twice takes time, which is wasted on one that has already arrived.
  if (performance.getEntriesByName(response.url).length > 0) return fillBar();
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.clone().body).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) countDownloaded(chunk.value.length);
}

/** This stands in for gl.js's `load`, which keeps its failures to itself. */
async function loadGame() {
  const response = await fetch(codeFile("alkkagi.wasm"));
  const [, code] = await Promise.all([followDownload(response), compile(response)]);
  add_missing_functions_stabs(code);
  const { exports } = await WebAssembly.instantiate(code, { env: importObject.env });
  return /** @type {GameExports} */ (/** @type {unknown} */ (exports));
}

/** @param {GameExports} game */
function run(game) {
  watchPage(mirror);
  [wasm_memory, wasm_exports] = [game.memory, game];
  game.main();
  setTimeout(loadThinker, THINKER_DELAY);
  // Service workers need HTTPS or localhost. Without one the game just needs the network to start.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

function start() {
  const giveUp = () => showFailure("lost-graphics");
  if (hasRestartedTooOften) return giveUp();
  if (!globalThis.WebAssembly?.compileStreaming) return showFailure("no-wasm");
  // Just after a WebGL context is lost, the browser may have no new one to give.
  if (!openGraphics(canvas)) return wasRestarted ? restart(giveUp) : showFailure("no-webgl");

  restartOnLoss(canvas, giveUp);
  watchSize(canvas, mirror);
  serve(createHost(mirror));
  const tapped = firstTap().then(connectEarly);
  Promise.all([loadGame(), findServer(), tapped]).then(([game]) => run(game), (error) => showFailure(error instanceof WebAssembly.CompileError ? "no-wasm" : "no-download"));
}

start();
