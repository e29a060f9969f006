// Keeps an invisible element over each thing that the game draws, for screen readers and tests.

import { createField, updateField } from "./field.js";
import { send } from "./queue.js";

/**
 * @typedef {object} MirrorNode See `platform::Node`.
 * @property {string} id
 * @property {string} role
 * @property {string} label
 * @property {[number, number, number, number]} rect
 * @property {boolean | null} checked
 * @property {boolean} disabled
 * @property {boolean} focused
 * @property {import("./field.js").Field} [field]
 */

const PRESSABLE = ["button", "radio", "switch"];

/** Safari before 15.4 throws at `:focus-visible`. It gives a button no focus for a tap or a click. */
const KEYBOARD_FOCUS = CSS.supports("selector(:focus-visible)") ? ":focus-visible" : ":focus";

/** @param {HTMLElement} mirror */
export function watchMirror(mirror) {
  mirror.addEventListener("focusin", ({ target, relatedTarget }) => {
    // A field matches that selector even after a tap.
    const isByKeys = target instanceof HTMLInputElement ? relatedTarget : target instanceof HTMLButtonElement && target.matches(KEYBOARD_FOCUS);
    if (isByKeys && target instanceof Element) send({ focus: target.id });
  });
}

/** @param {HTMLElement} element @param {MirrorNode} node */
function update(element, { role, label, rect, checked, disabled, field }) {
  const [left, top, width, height] = rect.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  element.toggleAttribute("disabled", disabled);
  if (field && element instanceof HTMLInputElement) return updateField(element, field);
  element.setAttribute("role", role);
  if (role === "heading") element.ariaLevel = "1";
  if (role === "img") element.ariaLabel = label;
  // Writing the same text again would have a status read aloud again.
  else if (element.textContent !== label) element.textContent = label;
  if (checked !== null) element.ariaChecked = String(checked);
}

/** @param {MirrorNode} node */
function create({ id, role, field }) {
  return Object.assign(field ? createField() : document.createElement(PRESSABLE.includes(role) ? "button" : "div"), { id });
}

/** @type {string | undefined} */
let focused;

/** @param {HTMLElement} mirror @param {MirrorNode[]} nodes */
export function showNodes(mirror, nodes) {
  const ids = new Set(nodes.map((node) => node.id));
  for (const element of [...mirror.children]) if (!ids.has(element.id)) element.remove();

  nodes.forEach((node, index) => {
    const element = document.getElementById(node.id) ?? create(node);
    update(element, node);
    if (mirror.children[index] !== element) mirror.insertBefore(element, mirror.children[index] ?? null);
    // A field that is being typed in keeps the focus until the game moves it.
    const isTyping = document.activeElement instanceof HTMLInputElement && node.id === focused;
    if (node.focused && !isTyping) element.focus();
  });
  focused = nodes.find((node) => node.focused)?.id;
}
