// The share sheet, and what became of it.

import { sendNow } from "./queue.js";

/** The game takes an answer to be about the text that it last gave. */
let latest = "";
/** A sheet that fails uses up the tap, without which some browsers copy nothing. The next tap copies. */
let hasJustFailed = false;

/**
 * Returns false if the text should be copied instead.
 * @param {string} text
 */
export function share(text) {
  const hasSheet = "share" in navigator && !hasJustFailed;
  hasJustFailed = false;
  latest = text;
  if (!hasSheet) return false;
  navigator.share({ text }).then(
    () => text === latest && sendNow("shared"),
    (error) => {
      // The player has closed the sheet, or has tapped twice and it is still up.
      if (["AbortError", "InvalidStateError"].includes(error.name) || text !== latest) return;
      hasJustFailed = true;
      sendNow("share_failed");
    },
  );
  return true;
}
