// Does one core's part of each job. Its first message is the code to do it with.
import { startThinker } from "./thinker.js";

/** @type {ReturnType<typeof startThinker> | undefined} */
let thinker;

addEventListener("message", ({ data }) => {
  // As an error, a failure makes the page take over.
  if (thinker) thinker.then((think) => postMessage(think(data))).catch(reportError);
  else thinker = startThinker(data);
});
