// Makes the browser's Back act as the game's own. The page has two history entries: it stands on the
// outer one at Home, where Back leaves, and on the inner one at every other screen.
//
// Browsers' Back buttons skip entries that were added with no gesture, and Chrome wants a new gesture
// after each Back. So the inner entry is added only after a gesture, and is returned to with
// `forward`, which adds nothing.

import { onEachGesture } from "./gesture.js";
import { writeAddress } from "./link.js";
import { sendNow } from "./queue.js";

const OUTER = "outer";
const INNER = "inner";

let isWatching = false;
let hasWayBack = false;
let hasHadGesture = false;
/** While set, the history is about to move, and a second move could leave the page. */
let isMoving = false;

/** @param {-1 | 1} steps */
function move(steps) {
  isMoving = true;
  history.go(steps);
}

/** Each entry has an address of its own, which is brought up to date whenever the page rests on it. */
export function matchScreen() {
  if (isMoving || !isWatching) return;
  writeAddress();
  if (!hasWayBack && history.state === INNER) move(-1);
  else if (hasWayBack && history.state === OUTER && hasHadGesture) history.pushState(INNER, "");
}

function onArrival() {
  // An entry with no state is a new one, as when the address is given a `#`.
  const cameFromInner = history.state === OUTER;
  if (history.state === null) history.replaceState(OUTER, "");
  if (cameFromInner && !isMoving && hasWayBack) {
    // The game answers with `setWayBack`, which must not add an entry.
    isMoving = true;
    sendNow("back");
  }
  isMoving = false;
  if (cameFromInner && hasWayBack) move(1);
  else matchScreen();
}

/** Call it once the first screen is up: a reload keeps the history entry, and may change the screen. */
export function watchBack() {
  if (history.state !== INNER) history.replaceState(OUTER, "");
  isWatching = true;
  addEventListener("popstate", onArrival);
  onEachGesture(() => {
    hasHadGesture = true;
    matchScreen();
  });
  matchScreen();
}

/** @param {boolean} exists whether the screen that is up has a way back of its own */
export function setWayBack(exists) {
  hasWayBack = exists;
  matchScreen();
}
