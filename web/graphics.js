// The WebGL context: getting one that miniquad accepts, and keeping it the size of the screen.

import { noteChange } from "./surroundings.js";

/** miniquad cannot draw without these. */
const EXTENSIONS = ["OES_vertex_array_object", "ANGLE_instanced_arrays"];

/**
 * The first request for a context fixes its options, so this comes before miniquad's.
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} whether the game can be drawn
 */
export function openGraphics(canvas) {
  // With alpha the page would show through the shadows, and the shaders smooth their own edges.
  const context = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  if (!context || !EXTENSIONS.every((name) => context.getExtension(name))) return false;

  // gl.js raises an alert where depth textures are missing, though the game uses none.
  const realExtension = context.getExtension.bind(context);
  /** @param {string} name */
  const getExtension = (name) => realExtension(name) ?? (name === "WEBGL_depth_texture" ? {} : null);
  Object.assign(context, { getExtension });
  return true;
}

/**
 * gl.js sizes the canvas at the window's `resize`. Safari can send that before the new layout, and
 * a move to a screen of another density need not send it at all.
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} mirror its content box changes with the safe area too
 */
export function watchSize(canvas, mirror) {
  function fit() {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.floor(length * devicePixelRatio));
    // Sizing a canvas clears it, so one that fits is left alone.
    if (canvas.width !== width || canvas.height !== height) dispatchEvent(new Event("resize"));
    noteChange();
  }
  function watchDensity() {
    // Safari 15 knows only the prefixed query, which the other browsers accept too.
    const density = matchMedia(`(-webkit-device-pixel-ratio: ${devicePixelRatio})`);
    density.addEventListener("change", fit, { once: true });
    density.addEventListener("change", watchDensity, { once: true });
  }
  new ResizeObserver(fit).observe(mirror);
  watchDensity();
}
