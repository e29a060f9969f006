// A player with an Android phone, which is `Device.java` in a JVM of its own. Lengths are in dp.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const DENSITY = 2;
/** `MotionEvent`'s actions. The last two are the second finger's. */
export const [DOWN, UP, MOVE, CANCEL, SECOND_DOWN, SECOND_UP] = [0, 1, 2, 3, 0x105, 0x106];

/** In milliseconds. Only a failing test waits this long. */
const PATIENCE = Number(process.env.ANDROID_PATIENCE ?? 60_000);

/** Waits until `attempt` gives something, and returns that. */
export async function until(what, attempt) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(40)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`Gave up waiting for ${what()}`);
}

export const centreOf = ({ rect: [x, y, width, height] }) => ({ x: x + width / 2, y: y + height / 2 });

export class Phone {
  log = "";

  /** `prefix` is a command to run it by. */
  constructor(folder, environment = {}, prefix = []) {
    Object.assign(this, { folder, environment, prefix });
    mkdirSync(`${folder}/saves`, { recursive: true });
  }

  /** From cold. The intent is `{ link }`, `{ shared }`, or nothing for the launcher's. */
  async launch(intent = {}) {
    const [command, ...words] = [...this.prefix, "tests/android/run-device", `-Dsaves=${this.folder}/saves`];
    this.process = spawn(command, words, { env: { ...process.env, ...this.environment } });
    this.exited = once(this.process, "close");
    this.process.stdin.on("error", () => {});
    this.process.stderr.on("data", (text) => (this.log += text));
    this.lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
    await this.do("launch", intent);
    return this;
  }

  async kill() {
    this.process?.kill("SIGKILL");
    await this.exited;
  }

  async do(order, details = {}) {
    this.process.stdin.write(`${JSON.stringify({ do: order, ...details })}\n`);
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      if (line.value.startsWith("answer ")) return JSON.parse(line.value.slice(7))[0];
      this.log += `${line.value}\n`;
    }
    assert.fail(`The app ended during "${order}":\n${this.log}`);
  }

  async nodes() {
    return (this.lastSeen = (await this.do("look")).nodes);
  }

  /** Waits for something with that label, or a label that matches. */
  see(label) {
    const matches = (node) => (label instanceof RegExp ? label.test(node.label) : node.label === label) && !node.disabled;
    const what = () => `${label} among ${JSON.stringify(this.lastSeen.map((node) => node.label))}`;
    return until(what, async () => (await this.nodes()).findLast(matches));
  }

  async stones(side = "") {
    return (await this.nodes()).filter(({ id, label }) => id.startsWith("stone-") && label.startsWith(side));
  }

  /** Where the stones are, in board widths from its corner, which no rotation changes. */
  async position() {
    const [left, top, width] = (await this.see("Board")).rect;
    const share = (length) => Math.round((1000 * length) / width) / 1000;
    return (await this.stones()).map((stone) => [stone.id, share(centreOf(stone).x - left), share(centreOf(stone).y - top)]);
  }

  touch(action, ...fingers) {
    return this.do("touch", { action, fingers: fingers.map(({ x, y }) => ({ x: x * DENSITY, y: y * DENSITY })) });
  }

  async tap(...labels) {
    for (const label of labels) {
      await this.see(label);
      await this.rest();
      const at = centreOf(await this.see(label));
      await this.touch(DOWN, at);
      await this.touch(UP, at);
    }
  }

  /** Presses the button, and returns what it has given to the share sheet, in which an app is chosen unless it `isClosed`. */
  async share(button = "Share", { isClosed = false } = {}) {
    await this.tap(button);
    const { inner: { text, ...inner }, ...chooser } = await until(() => "the share sheet", () => this.do("take_intent"));
    assert.deepEqual(chooser, { action: "android.intent.action.CHOOSER", excluded: "[ComponentInfo{app.alkkagi/app.alkkagi.MainActivity}]" });
    assert.deepEqual(inner, { action: "android.intent.action.SEND", type: "text/plain" });
    await this.do("cover");
    if (!isClosed) await this.do("choose_app");
    await this.do("uncover");
    return text;
  }

  /** Returns where the finger is. */
  async pull(stone, x, y) {
    const from = centreOf(stone);
    const finger = { x: from.x + x, y: from.y + y };
    await this.touch(DOWN, from);
    await this.touch(MOVE, finger);
    return finger;
  }

  /** Flicks at the nearest rival stone, and waits until that is no longer the turn. */
  async attack(own, rival, length = 100) {
    const [strikers, targets, turn] = [await this.stones(own), await this.stones(rival), await this.see(/^Turn \d+/)];
    const lines = strikers.flatMap((stone) =>
      targets.map((target) => ({ stone, x: centreOf(stone).x - centreOf(target).x, y: centreOf(stone).y - centreOf(target).y })),
    );
    const [{ stone, x, y }] = lines.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
    await this.touch(UP, await this.pull(stone, (x / Math.hypot(x, y)) * length, (y / Math.hypot(x, y)) * length));
    await until(() => `the end of ${turn.label}`, async () => !(await this.nodes()).some(({ label }) => label === turn.label));
  }

  /** Waits until no frame has been drawn for a while. */
  async rest() {
    await until(() => "the drawing to stop", async () => {
      const before = (await this.do("look")).frames;
      await sleep(350);
      return (await this.do("look")).frames === before;
    });
  }

  /** The last frame that reached the screen. With a name, it is kept as a PNG too. */
  async frame(name) {
    const path = `${this.folder}/frame`;
    await this.do("capture", { path });
    const bytes = readFileSync(path);
    const [width, height, rows] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4), bytes.subarray(8)];
    if (name) {
      const picture = ["-size", `${width}x${height}`, "-depth", "8", "rgba:-", "-flip", "-alpha", "off"];
      execFileSync("convert", [...picture, `dist/android-frames/${name}.png`], { input: rows });
    }
    const colourAt = ({ x, y }) => rows.subarray(4 * ((height - 1 - Math.round(y * DENSITY)) * width + Math.round(x * DENSITY)));
    return { width: width / DENSITY, height: height / DENSITY, colourAt };
  }
}
