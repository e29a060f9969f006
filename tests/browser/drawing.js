// Counts what the page asks of WebGL.

/** From now on, `window.framesDrawn` has the number of draw calls in each frame, and `window.mostDrawCalls` the most. */
export async function watchDrawing(page) {
  await page.evaluate(() => {
    const { prototype } = WebGLRenderingContext;
    const frames = (window.framesDrawn = []);
    let isInFrame = false;
    const count = () => {
      if (!isInFrame) {
        frames.push(0);
        isInFrame = true;
        queueMicrotask(() => (isInFrame = false));
      }
      frames[frames.length - 1] += 1;
      window.mostDrawCalls = Math.max(window.mostDrawCalls ?? 0, frames.at(-1));
    };
    const instancing = Object.getPrototypeOf(document.querySelector("canvas").getContext("webgl").getExtension("ANGLE_instanced_arrays"));
    for (const owner of [prototype, instancing]) {
      for (const name of Object.getOwnPropertyNames(owner).filter((name) => /^draw(Arrays|Elements)/.test(name))) {
        const draw = owner[name];
        owner[name] = function (...values) {
          count();
          draw.apply(this, values);
        };
      }
    }
  });
}

/** The frames since the last time that this was asked. */
export const takeFrames = (page) => page.evaluate(() => window.framesDrawn.splice(0));

export const TEN_A_SIDE = ["Friends", "Two on one device", "Options", ...Array(5).fill("More stones"), "Start"];
