// What the game must know of the window and the system. Measuring it costs as much as a third of a
// frame, so that is done after a change, and now and then for the changes that have no event.

import { wake } from "./queue.js";

/** In milliseconds. */
const TRUSTED_FOR = 1000;
/** The style sheet gives the root the system's size for text. This is the default size. */
const USUAL_TEXT = CSS.supports("font", "-apple-system-body") ? 17 : 16;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let trustedUntil = 0;

export function noteChange() {
  trustedUntil = 0;
  wake();
}

export function watchSurroundings() {
  reducedMotion.addEventListener("change", noteChange);
  addEventListener("resize", noteChange);
  addEventListener("languagechange", noteChange);
  // A half turn moves the notch and leaves the size as it is.
  screen.orientation?.addEventListener("change", noteChange);
  // The page's clock may stand still while the phone sleeps.
  document.addEventListener("visibilitychange", noteChange);
}

/**
 * See `Surroundings` in `src/platform/web.rs`. Null while the last answer stands.
 * @param {HTMLElement} mirror
 */
export function newSurroundings(mirror) {
  if (performance.now() < trustedUntil) return null;
  trustedUntil = performance.now() + TRUSTED_FOR;
  const { paddingTop, paddingRight, paddingBottom, paddingLeft } = getComputedStyle(mirror);
  const insets = [paddingTop, paddingRight, paddingBottom, paddingLeft].map(parseFloat);
  return {
    viewport: { width: mirror.clientWidth, height: mirror.clientHeight, density: devicePixelRatio, insets },
    preferences: { language: navigator.language, reduced_motion: reducedMotion.matches },
    text_scale: parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_TEXT,
    today: new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10),
    midnight_in: (new Date().setHours(24, 0, 0, 0) - Date.now()) / 1000,
    // Only Safari on an iPhone or an iPad has this, and it is true on the Home Screen.
    forgets_unused_saves: "standalone" in navigator && !navigator.standalone,
  };
}
