// The page's address: the link that it was opened at, and then the game that it shows. Which link an
// address is, if any, is for the game to say.

import { offerApp } from "./open-in-app.js";
import { send } from "./queue.js";
import { isFromPhone, ownPage, ownSite } from "./server.js";

/** `back.js` marks the history entries that the game has had. Their addresses are its own writing. */
export const isReturning = history.state !== null;

/** What follows the page's own address while it shows a game, such as `#play=DATA`. */
let shown = "";

/** Whether the address is more than that of the game's own page. */
export function isAtLink() {
  const query = new URLSearchParams(location.search);
  const isAtPage = [ownSite.pathname, ownPage.pathname].includes(location.pathname);
  return query.has("join") || query.has("new") || /^#\w+(=|%3d)/i.test(location.hash) || !isAtPage;
}

/** @param {string | null} link in the form for a file host, which every host can open */
export function showInAddress(link) {
  shown = link ? link.slice(link.indexOf("#")) : "";
}

/** Replaces any link that has been followed, so that a reload does not follow it again. */
export function writeAddress() {
  if (location.hash === shown && (shown || !isAtLink())) return;
  // A nearby room's bare address would lead to its invite again.
  history.replaceState(history.state, "", ownPage.href + (isFromPhone() ? "?guest" : "") + shown);
}

/** A reload resumes from the saved screens, but those may be another tab's. */
export function returnToAddress() {
  if (isReturning && isAtLink() && location.hash !== shown) send({ link: location.href });
}

export function followLinks() {
  if (!isReturning && isAtLink()) send({ link: location.href });
  // A link may differ from the page's address only after the `#`, and then loads no new page.
  // This runs before `back.js` hears of it, and so before the link can be copied to a second entry.
  addEventListener("popstate", () => {
    if (history.state !== null || !isAtLink()) return;
    const link = location.href;
    writeAddress();
    (offerApp(link) ?? Promise.resolve()).then(() => send({ link }));
  });
}
