// Hands the game's long thought to a worker, which is started for the first job.

/** A job that is given up on is never asked about, so only this many answers are kept. */
const KEPT = 16;

/** @type {ArrayBuffer} */
let code;
/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, string>} */
const answers = new Map();
let posted = 0;
let answered = 0;
let hasFailed = false;

/** @param {ArrayBuffer} bytes */
export function useCode(bytes) {
  code = bytes;
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.addEventListener("error", () => (hasFailed = true));
  started.addEventListener("message", ({ data }) => {
    answered = data.number;
    answers.set(answered, data.answer).delete(answered - KEPT);
  });
  started.postMessage({ code }, [code]);
  return started;
}

/** @param {string} job @returns {number} from 1 */
export function postJob(job) {
  worker ??= startWorker();
  worker.postMessage({ number: ++posted, job });
  return posted;
}

/**
 * Null while the job is in hand. It throws if no answer will come, and the game then does the job itself.
 * @param {number} number
 */
export function answerTo(number) {
  if (!answers.has(number) && (hasFailed || number <= answered)) throw new Error("no answer");
  return answers.get(number) ?? null;
}
