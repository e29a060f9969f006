// A second instance of the game, which never starts and only does jobs: see `src/app/thinking.rs`.

import { bridge } from "./bridge.js";

let job = "";
let answer = "";
const host = {
  takeJob: () => job,
  /** @param {{ answer: string }} request */
  giveAnswer: (request) => void (answer = request.answer),
};

/** @type {{ memory: WebAssembly.Memory, do_job(): void }} */
let game;

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => {}]);
  const env = { ...Object.fromEntries(unused), ...bridge(host, () => game.memory) };
  return /** @type {typeof game} */ (/** @type {unknown} */ (new WebAssembly.Instance(module, { env }).exports));
}

addEventListener("message", ({ data }) => {
  if (data.code) return void (game = instantiate(data.code));
  job = data.job;
  game.do_job();
  postMessage({ number: data.number, answer });
});
