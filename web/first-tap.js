// What the game waits for before it runs. It loads meanwhile.

import { isAtLink, isReturning } from "./link.js";
import { offerApp } from "./open-in-app.js";

/**
 * An invite's page is the game's own, under a card. No seat is taken until one of its links is tapped.
 * @param {HTMLElement} card
 * @param {() => void} start
 */
function awaitInvite(card, start) {
  card.addEventListener("click", (event) => {
    const link = event.target instanceof HTMLAnchorElement ? event.target : null;
    if (link?.origin !== location.origin) return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    card.remove();
    start();
  });
}

/** iOS starts sound at a tap, and never at a drag. The guide and a link open on a board, with nothing to tap. */
function wouldBeSilent() {
  try {
    return "standalone" in navigator && (isAtLink() || localStorage.getItem("alkkagi/settings.json") === null);
  } catch {
    return true;
  }
}

/** @param {() => void} start */
function awaitPlay(start) {
  const play = /** @type {HTMLElement} */ (document.getElementById("play"));
  play.hidden = false;
  play.addEventListener("click", () => {
    play.hidden = true;
    start();
  });
}

/** @returns {Promise<void>} */
export function firstTap() {
  const card = document.getElementById("card");
  const offered = isReturning ? undefined : offerApp(location.href);
  return offered ?? new Promise((start) => {
    if (card) awaitInvite(card, start);
    else if (wouldBeSilent()) awaitPlay(start);
    else start();
  });
}
