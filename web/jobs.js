// Runs the game's slow computations in a worker, which is started for the first job. The worker gets one
// job at a time, so that a job which is cancelled while it waits costs nothing.

import { codeFile } from "./code.js";

/** @type {WebAssembly.Module} */
let code;
/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, { job: string, answer: string | null }>} */
const jobs = new Map();
let posted = 0;
let isBusy = false;
let hasFailed = false;

/** @param {WebAssembly.Module} module */
export function useCode(module) {
  code = module;
}

function startWorker() {
  const started = new Worker(codeFile("worker.js"));
  started.addEventListener("error", () => (hasFailed = true));
  started.addEventListener("message", ({ data }) => {
    const wanted = jobs.get(data.number);
    if (wanted) wanted.answer = data.answer;
    startNextJob();
  });
  started.postMessage({ code });
  return started;
}

function startNextJob() {
  const next = [...jobs].find(([, { answer }]) => answer === null);
  isBusy = next !== undefined;
  if (next) worker?.postMessage({ number: next[0], job: next[1].job });
}

/** @param {string} job @returns {number} from 1 */
export function postJob(job) {
  worker ??= startWorker();
  jobs.set(++posted, { job, answer: null });
  if (!isBusy) startNextJob();
  return posted;
}

/**
 * Returns null while the job is running. Throws if no answer will come, and the game then does the job itself.
 * @param {number} number
 */
export function answerTo(number) {
  const asked = jobs.get(number);
  if (!asked || hasFailed) throw new Error("no answer");
  return asked.answer;
}

/** @param {number} number */
export function dropJob(number) {
  jobs.delete(number);
}
