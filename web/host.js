// The browser's half of `Platform`: one method for each request in `src/platform/web.rs`.

import { playSound } from "./audio.js";
import { matchScreen, setWayBack, watchBack } from "./back.js";
import { copy, paste } from "./clipboard.js";
import { download } from "./downloads.js";
import { watchGamepads } from "./gamepad.js";
import { watchKeys, watchPointers } from "./input.js";
import { answerTo, dropJob, postJob } from "./jobs.js";
import { followLinks, returnToAddress, showInAddress } from "./link.js";
import { showNodes, watchMirror } from "./mirror.js";
import { events, runNow, send, sendNow } from "./queue.js";
import { isFromPhone, ownPage, ownServer, publicAddress } from "./server.js";
import { share } from "./share.js";
import { connect, disconnect, transmit } from "./socket.js";
import { removeSplash } from "./splash.js";
import { newSurroundings, watchSurroundings } from "./surroundings.js";
import { keepAwake } from "./wake-lock.js";

/** @param {string} name */
const storageKey = (name) => `alkkagi/${name}`;

/** The saves that hold what a player has earned. */
const EARNED = ["progress.json", "stars.json"];
let hasAskedToKeep = false;

/** Firefox puts the question to the player, so it waits until there is something to lose. */
function askToKeepStorage() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

function onFirstScreen() {
  removeSplash();
  // After the rest of this frame, which says what the screen shows and whether it has a way back.
  queueMicrotask(() => {
    returnToAddress();
    watchBack();
  });
}

/** @param {HTMLElement} mirror */
export function watchPage(mirror) {
  watchSurroundings();
  watchPointers(mirror);
  watchKeys();
  watchGamepads();
  watchMirror(mirror);
  addEventListener("blur", () => send("interrupted"));
  screen.orientation?.addEventListener("change", () => send("interrupted"));
  document.addEventListener("visibilitychange", () => sendNow(document.hidden ? "hidden" : "shown"));
  addEventListener("focus", () => document.hidden || send("shown"));
  if (document.hidden) events.push({ event: "hidden" });
  followLinks();
}

/** @param {HTMLElement} mirror */
export function createHost(mirror) {
  let timer = 0;
  let hasShownScreen = false;

  return {
    surroundings: () => newSurroundings(mirror),
    events: () => events.splice(0),
    /** @param {{ seconds: number | null }} request */
    wakeAfter({ seconds }) {
      clearTimeout(timer);
      if (seconds !== null) timer = setTimeout(runNow, Math.ceil(seconds * 1000) + 1);
    },
    /** @param {{ nodes: import("./mirror.js").MirrorNode[], language: string }} request */
    mirror({ nodes, language }) {
      if (!hasShownScreen) onFirstScreen();
      hasShownScreen = true;
      document.documentElement.lang = language;
      showNodes(mirror, nodes);
    },
    entropy: () => [...crypto.getRandomValues(new Uint8Array(16))],

    /** @param {{ name: string }} request */
    read: ({ name }) => localStorage.getItem(storageKey(name)),
    /** @param {{ name: string, text: string }} request */
    write({ name, text }) {
      localStorage.setItem(storageKey(name), text);
      if (EARNED.includes(name)) askToKeepStorage();
    },
    /** @param {{ from: string, to: string }} request */
    rename({ from, to }) {
      localStorage.setItem(storageKey(to), localStorage.getItem(storageKey(from)) ?? "");
      localStorage.removeItem(storageKey(from));
    },

    /** @param {{ text: string }} request */
    share: ({ text }) => share(text),
    /** @param {{ text: string }} request */
    copy: ({ text }) => copy(text),
    paste: () => void paste(),
    /** @param {{ path: string }} request */
    download: ({ path }) => download(path),
    /** @param {{ url: string }} request */
    browse({ url }) {
      const tab = open(url, "_blank");
      if (tab) tab.opener = null;
      // A pop-up blocker or a chat app's browser may allow no second tab.
      else location.assign(url);
    },

    /** @param {{ in_game: boolean, has_way_back: boolean }} request */
    situation({ in_game, has_way_back }) {
      keepAwake(in_game);
      setWayBack(has_way_back);
    },

    /** @param {{ job: string, can_be_shared: boolean }} request */
    postJob: ({ job, can_be_shared }) => postJob(job, can_be_shared),
    /** @param {{ number: number }} request */
    answer: ({ number }) => answerTo(number),
    /** @param {{ number: number }} request */
    dropJob: ({ number }) => dropJob(number),

    ownServer,
    ownSite: () => ownPage.href,
    /** @param {{ link: string | null }} request */
    showInAddress({ link }) {
      showInAddress(link);
      queueMicrotask(matchScreen);
    },
    isFromPhone,
    publicAddress,
    /** @param {{ url: string }} request */
    connect: ({ url }) => connect(url),
    /** @param {{ socket: number, text: string }} request */
    send: ({ socket, text }) => transmit(socket, text),
    /** @param {{ socket: number }} request */
    disconnect: ({ socket }) => disconnect(socket),

    /** @param {{ number: number, volume: number, pan: number }} request */
    playSound: ({ number, volume, pan }) => playSound(number, volume, pan),
    /** @param {{ strength: number }} request */
    tick({ strength }) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(Math.round(4 + 16 * strength));
    },
  };
}
