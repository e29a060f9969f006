// The desktop game in a real window under Xvfb, worked with xdotool.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { program, startXvfb, stop } from "./programs.js";

/** Of the window, at its opening size. */
export const MIDDLE = 512;

/** The keys from Home's top to a button. The first only shows the focus. */
export const TO_ONE_DEVICE = Array(6).fill("Tab");
export const TO_NEW_ROOM = Array(5).fill("Tab");

export class Desktop {
  /** `files` are put in the game's data folder first. With settings there, it opens on Home. */
  static async open(folder, { files = {}, args = [], env = {} } = {}) {
    const desktop = Object.assign(new Desktop(), { folder, output: "" });
    mkdirSync(folder, { recursive: true });
    for (const [name, contents] of Object.entries({ "settings.json": '{"version":1,"data":{}}', ...files })) writeFileSync(`${folder}/${name}`, contents);
    const { xvfb, DISPLAY } = await startXvfb();
    desktop.xvfb = xvfb;
    // An empty ALSA configuration is a machine with no sound card.
    desktop.env = { ...process.env, DISPLAY, LC_ALL: "en_US", ALKKAGI_DATA: folder, ALSA_CONFIG_PATH: "/dev/null", ...env };
    desktop.game = spawn(program("alkkagi"), args, { env: desktop.env });
    for (const stream of [desktop.game.stdout, desktop.game.stderr]) stream.on("data", (text) => (desktop.output += text));
    desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "Alkkagi");
    desktop.xdotool("mousemove", 5, 5);
    return desktop;
  }

  xdotool(...words) {
    execFileSync("xdotool", words.map(String), { env: this.env });
  }

  /** Moves the focus by `keys`, and presses Enter until `isDone`. A new screen ignores it at first. */
  async enter(keys, isDone) {
    this.xdotool("key", ...keys);
    await expect(async () => {
      this.xdotool("key", "Return");
      await expect.poll(isDone, { timeout: 2500 }).toBeTruthy();
    }).toPass({ timeout: 60_000 });
  }

  saved(name) {
    const path = `${this.folder}/${name}.json`;
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).data : undefined;
  }

  /** How far down the screen each stone in the middle column stands. Wood is redder than they are. */
  middleStones() {
    const column = execFileSync("import", ["-window", "root", "-crop", `1x700+${MIDDLE + 4}+0`, "-depth", "8", "rgb:-"], { env: this.env });
    const wood = Array.from({ length: 700 }, (_, y) => (column[3 * y] - column[3 * y + 2] > 50 ? "w" : ".")).join("");
    return [...wood.matchAll(/(?<=w)\.{20,}(?=w)/g)].map(({ index, 0: run }) => index + Math.round(run.length / 2));
  }

  /** Pulls straight down from a stone in the middle column. */
  flick(y, pull) {
    this.xdotool("mousemove", MIDDLE, y, "mousedown", 1, "sleep", 0.2, "mousemove", MIDDLE, y + pull, "sleep", 0.2, "mouseup", 1);
  }

  async close() {
    await stop(this.game);
    await stop(this.xvfb);
  }
}
