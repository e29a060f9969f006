// What covers the page until the game is up: the download's bar, or the reason that there is no game.

const splash = /** @type {HTMLElement} */ (document.getElementById("splash"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("download"));

/** @param {number} bytes */
export function countDownloaded(bytes) {
  bar.value += bytes;
}

export function fillBar() {
  bar.value = bar.max;
}

export function removeSplash() {
  splash.remove();
}

/** @param {"no-webgl" | "no-wasm" | "no-download" | "lost-graphics"} id of a message in index.html */
export function showFailure(id) {
  document.body.append(splash);
  splash.classList.add("failed");
  bar.remove();
  document.getElementById("play")?.remove();
  for (const shown of [id, "retry"]) document.getElementById(shown)?.removeAttribute("hidden");
  // A reload keeps the `#` of a replay's link, which a link to this page would drop.
  document.getElementById("retry")?.addEventListener("click", () => location.reload());
}
