// Fingers, the mouse and the keyboard. miniquad's own listeners are not used: they lose a mouse
// that leaves the window, and hear nothing once a button of the mirror has the focus.

import { send, sendNow } from "./queue.js";

/** By position on the keyboard, so that they work under a Korean layout. */
const KEYS = new Map([
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["KeyQ", "previous"],
  ["KeyE", "next"],
  ["Space", "confirm"],
  ["Enter", "confirm"],
  ["NumpadEnter", "confirm"],
  ["Escape", "back"],
]);

/** A click this soon after a pointer was lifted is that pointer's, in milliseconds. */
const ECHO = 500;
/** In pixels, for a wheel that counts in lines. */
const LINE = 16;

/** @param {HTMLElement} surface */
export function watchPointers(surface) {
  /** @type {Set<number>} */
  const down = new Set();
  let lifted = -Infinity;

  /** @param {PointerEvent} event @param {"down" | "move" | "up" | "cancel"} phase */
  function report(event, phase) {
    if (!down.has(event.pointerId)) return;
    if (phase === "up" || phase === "cancel") down.delete(event.pointerId);
    if (phase === "up") lifted = event.timeStamp;
    // With the keyboard up, WebKit measures both from what is in sight, and not from the page.
    const { left, top } = surface.getBoundingClientRect();
    const touch = { id: event.pointerId >>> 0, phase, at: { x: event.clientX - left, y: event.clientY - top } };
    (phase === "up" ? sendNow : send)({ touch }, event.timeStamp / 1000);
  }

  /** No finger can reach an unseen button: only a screen reader presses it. @param {EventTarget | null} target */
  const isUnseen = (target) => target instanceof Element && target.id.startsWith("unseen-");
  /** @param {Event} event */
  const isOnText = ({ target }) => target instanceof Element && target.matches("[role=note], input");

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || isOnText(event) || isUnseen(event.target)) return;
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    // Otherwise the mouse events that follow a tap would select a link that has appeared under it.
    if (event.pointerType === "touch") event.preventDefault();
    down.add(event.pointerId);
    surface.setPointerCapture(event.pointerId);
    report(event, "down");
  });
  // Otherwise a long press raises Safari's magnifier, whatever the styles say.
  surface.addEventListener("touchstart", (event) => isOnText(event) || event.preventDefault(), { passive: false });
  // A move with no button down means that the release happened where the page could not see it.
  addEventListener("pointermove", (event) => report(event, event.buttons ? "move" : "cancel"));
  addEventListener("pointerup", (event) => report(event, "up"));
  addEventListener("pointercancel", (event) => report(event, "cancel"));
  surface.addEventListener("wheel", ({ deltaY, deltaMode }) => send({ wheel: deltaMode ? deltaY * LINE : deltaY }), { passive: true });
  surface.addEventListener("contextmenu", (event) => isOnText(event) || event.preventDefault());
  // A screen reader clicks with no pointer.
  surface.addEventListener("click", ({ target, timeStamp }) => {
    if (target instanceof HTMLButtonElement && (isUnseen(target) || timeStamp - lifted > ECHO)) sendNow({ activate: target.id });
  });
}

/**
 * For a room's code. Under a Korean layout, it is the Latin letter on the same key.
 * @param {KeyboardEvent} event
 */
function typedBy({ key, code }) {
  return /^[ -~]$/.test(key) ? key : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
}

/** The keys that still go to the game from inside a field. */
const LEAVING = ["ArrowUp", "ArrowDown", "Escape"];

/**
 * Whether the key is for a field, which is given the focus if a letter is typed beside it.
 * @param {KeyboardEvent} event
 */
function goesToField({ target, key, code, isComposing }) {
  if (target instanceof HTMLInputElement) return isComposing || !LEAVING.includes(code);
  const field = document.querySelector("input");
  const isTyping = /^(\S|Backspace|Dead|Process)$/u.test(key);
  if (isTyping) field?.focus();
  return isTyping && field !== null;
}

export function watchKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || goesToField(event)) return;
    if (event.target instanceof HTMLInputElement) event.target.blur();
    const [key, typed] = [KEYS.get(event.code), typedBy(event)];
    if (key) send({ key: { key, shift: event.shiftKey, repeat: event.repeat } });
    if (typed && typed !== " ") send({ typed });
    if (event.code === "Backspace") send("erase");
    if (key || typed) event.preventDefault();
  });
  // Otherwise Firefox would click the focused button as well.
  addEventListener("keyup", (event) => event.code === "Space" && event.preventDefault());
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof HTMLInputElement)) send({ pasted: clipboardData?.getData("text") ?? "" });
  });
}
