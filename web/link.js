// The link that the page was opened at.

import { ownServer } from "./server.js";

/** Whether the address asks for a room to join, a new room, a move, a replay, a shot or another phone's progress. */
export function isAtLink() {
  const query = new URLSearchParams(location.search);
  return query.has("join") || query.has("new") || /^#(play|progress|replay|shot)/i.test(location.hash) || /^\/(replay$|s\/)/i.test(location.pathname);
}

/** From here on a reload resumes where the player is, and does not follow the link again. */
export function forgetLink() {
  // A nearby room's bare address would lead to its invite again.
  const isNearby = new URLSearchParams(location.search).has("join") && ownServer() === null;
  if (isAtLink()) history.replaceState(history.state, "", isNearby ? "./?guest" : "./");
}
