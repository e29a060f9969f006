// A real field over each one that the game draws, so that the keyboard, input methods, pasting and
// screen readers are the browser's own. The game draws the text while the field lacks the focus.

import { send, sendNow } from "./queue.js";

/**
 * @typedef {object} Field See `platform::Field`.
 * @property {string} name
 * @property {string} text
 * @property {"address" | "words"} keyboard
 */

/** @param {(text: string) => void} onEnter */
export function createInput(onEnter) {
  const input = Object.assign(document.createElement("input"), { autocomplete: "off", enterKeyHint: "done", spellcheck: false });
  input.setAttribute("autocorrect", "off");
  // An input method takes an Enter of its own to finish a syllable.
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    input.blur();
    onEnter(input.value);
  });
  return input;
}

export function createField() {
  const input = createInput(() => send("entered"));
  // At once, so that the game's copy of the text never lags behind and overwrites a letter.
  input.addEventListener("input", () => sendNow({ edited: input.value }));
  return input;
}

/** @param {HTMLInputElement} input @param {Field} field */
export function updateField(input, { name, text, keyboard }) {
  input.ariaLabel = name;
  input.inputMode = keyboard === "address" ? "url" : "text";
  input.autocapitalize = keyboard === "address" ? "none" : "words";
  // Writing even the same text would end a syllable that is being composed.
  if (input.value !== text) input.value = text;
}
