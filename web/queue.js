// Events on their way to the game, in the JSON form of `platform::TimedEvent`.

/** @typedef {string | Record<string, unknown>} GameEvent */

/** @type {{ event: GameEvent, seconds?: number }[]} */
export const events = [];

/** Asks for a frame. The game draws none by itself while nothing moves. */
export function wake() {
  if (wasm_exports) importObject.env.sapp_schedule_update();
}

/** @param {GameEvent} event @param {number} [seconds] its own timestamp */
export function send(event, seconds) {
  events.push({ event, seconds });
  wake();
}

/** Runs the game's logic at once, and draws only if that changed anything. A hidden tab allows it. */
export function runNow() {
  wasm_exports?.run_between_frames();
}

/**
 * For what cannot wait for a frame: the network, hiding, and a tap, since sharing and copying are
 * allowed only inside its own handler.
 * @param {GameEvent} event
 * @param {number} [seconds]
 */
export function sendNow(event, seconds) {
  events.push({ event, seconds });
  runNow();
}
