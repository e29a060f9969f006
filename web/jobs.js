// Runs the game's slow computations in workers, one job at a time, so that a job which is cancelled
// while it waits costs nothing. Their code is not needed for the first screen, and is fetched after it.
import { codeFile, compile } from "./code.js";
import { startThinker } from "./thinker.js";

/** @typedef {(request: string) => string | Promise<string>} Thinker */

/** A phone's other cores are its slow ones, which the rest would wait for. */
const CORES = Math.min(navigator.hardwareConcurrency || 1, 4);
/** How long after a failed download it is tried again, in milliseconds. */
const RETRY = 1000;

/** @type {Promise<WebAssembly.Module> | undefined} */
let code;
/** @type {Thinker[]} */
const thinkers = [];
/** Each job that is still wanted has its answer here, or null until that comes. @type {Map<number, unknown>} */
const answers = new Map();
let posted = 0;
let lastJob = Promise.resolve();

async function download() {
  for (;;) {
    const module = await fetch(codeFile("thinker.wasm")).then(compile).catch(() => undefined);
    if (module) return module;
    await new Promise((over) => setTimeout(over, RETRY));
  }
}

export const loadThinker = () => (code ??= download());

/**
 * Where a worker cannot start, as on a host that forbids them, the page does its work.
 * @param {WebAssembly.Module} module
 * @returns {Thinker}
 */
function startWorker(module) {
  const worker = new Worker(codeFile("worker.js"));
  /** @type {Thinker | undefined} */
  let standIn;
  let askAgain = () => {};
  worker.onerror = async () => {
    standIn = await startThinker(module);
    askAgain();
  };
  worker.postMessage(module);
  return (request) =>
    standIn?.(request) ??
    new Promise((done) => {
      askAgain = () => standIn && done(standIn(request));
      worker.onmessage = ({ data }) => done(data);
      worker.postMessage(request);
    });
}

/**
 * Every core is given the job, and then everyone's shares, until the answer comes. The job stays text,
 * since a JavaScript number would round its seed.
 * @param {number} number @param {string} job @param {number} cores
 */
async function run(number, job, cores) {
  const module = await loadThinker();
  while (thinkers.length < cores) thinkers.push(startWorker(module));
  /** @type {unknown[]} */
  let shares = [];
  while (answers.has(number)) {
    const start = `{"job":${job},"shares":${JSON.stringify(shares)},"cores":${cores}`;
    const texts = await Promise.all(thinkers.slice(0, cores).map((think, core) => think(`${start},"core":${core}}`)));
    /** @type {{ share?: unknown, answer?: unknown }[]} */
    const replies = texts.map((text) => JSON.parse(text));
    if (replies[0].answer && answers.has(number)) return void answers.set(number, replies[0].answer);
    shares = replies.map(({ share }) => share);
    job = "null";
  }
}

/** @param {string} job @param {boolean} canBeShared @returns {number} from 1 */
export function postJob(job, canBeShared) {
  const number = ++posted;
  answers.set(number, null);
  lastJob = lastJob.then(() => run(number, job, canBeShared ? CORES : 1));
  return number;
}

/** @param {number} number */
export const answerTo = (number) => answers.get(number);

/** @param {number} number */
export const dropJob = (number) => void answers.delete(number);
