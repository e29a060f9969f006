// The clipboard. Its API needs HTTPS, which a game on the home Wi-Fi does not have.

import { createInput } from "./field.js";
import { send } from "./queue.js";

/**
 * The old command works without HTTPS, and says at once whether it did.
 * @param {string} text
 */
export function copy(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(field);
  field.select();
  // On iOS, `select` alone selects nothing.
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}

/** A field for the browser's own Paste. It goes as soon as it has been used or left. */
function offerField() {
  const label = document.querySelector(`#paste-here > [lang="${document.documentElement.lang}"]`)?.textContent;
  const input = Object.assign(createInput((pasted) => pasted && send({ pasted })), { id: "paste", placeholder: label, ariaLabel: label });
  input.addEventListener("paste", (event) => {
    event.preventDefault();
    send({ pasted: event.clipboardData?.getData("text") ?? "" });
    input.blur();
  });
  // The whole window loses the focus while the player goes to copy the link.
  input.addEventListener("blur", () => document.activeElement === input || input.remove());
  document.body.append(input);
  input.focus();
}

export async function paste() {
  try {
    send({ pasted: await navigator.clipboard.readText() });
  } catch {
    offerField();
  }
}
