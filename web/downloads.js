// Files that the game asks for only when it needs them.

import { wake } from "./queue.js";

/** How long after a failure a file may be asked for again, in milliseconds. */
const RETRY = 5000;

/** @type {Map<string, Uint8Array | null>} */
const files = new Map();

/**
 * Returns a file's bytes once, or none while the download is in progress.
 * @param {string} path
 */
export function download(path) {
  const bytes = files.get(path);
  if (bytes !== null) files.set(path, null);
  if (bytes === undefined) fetchFile(path).catch(() => setTimeout(() => files.delete(path), RETRY));
  return bytes ?? new Uint8Array();
}

/** @param {string} path */
async function fetchFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(response.statusText);
  files.set(path, new Uint8Array(await response.arrayBuffer()));
  wake();
}
