// The link that the page was opened at. Which link it is, if any, is for the game to say.

import { isFromPhone, ownSite } from "./server.js";

/** Whether the address is more than that of the game's own page. */
export function isAtLink() {
  const query = new URLSearchParams(location.search);
  const page = location.pathname.slice(ownSite.pathname.length);
  return query.has("join") || query.has("new") || /^#\w+(=|%3d)/i.test(location.hash) || !["", "index.html"].includes(page);
}

/** From here on a reload resumes where the player is, and does not follow the link again. */
export function forgetLink() {
  // A nearby room's bare address would lead to its invite again.
  if (isAtLink()) history.replaceState(history.state, "", isFromPhone() ? "./?guest" : "./");
}
