// The desktop game in a real window under Xvfb, worked with xdotool.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { expect } from "@playwright/test";

import { program, startXvfb, stop } from "./programs.js";

/** Of the window, at its opening size. */
export const MIDDLE = 512;

/** How far down the Friends screen each way to play is. */
export const [NEARBY, ONE_DEVICE, NEW_ROOM] = [1, 3, 4];

export class Desktop {
  /** `files` are put in the game's data folder first. With settings there, it opens on Home, and people play one game from the rows. `prefix` is a command to run it by. */
  static async open(folder, { files = {}, args = [], env = {}, prefix = [] } = {}) {
    const desktop = Object.assign(new Desktop(), { folder, output: "" });
    mkdirSync(folder, { recursive: true });
    for (const [name, contents] of Object.entries({ "settings.json": '{"version":2,"data":{"people":{}}}', ...files })) writeFileSync(`${folder}/${name}`, contents);
    const { xvfb, DISPLAY } = await startXvfb();
    desktop.xvfb = xvfb;
    // An empty ALSA configuration is a machine with no sound card.
    desktop.env = { ...process.env, DISPLAY, LC_ALL: "en_US", ALKKAGI_DATA: folder, ALSA_CONFIG_PATH: "/dev/null", ...env };
    desktop.command = [...prefix, program("alkkagi"), ...args];
    desktop.start();
    return desktop;
  }

  launch() {
    this.game = spawn(this.command[0], this.command.slice(1), { env: this.env });
    for (const stream of [this.game.stdout, this.game.stderr]) stream.on("data", (text) => (this.output += text));
  }

  start() {
    this.launch();
    this.xdotool("search", "--sync", "--onlyvisible", "--name", "Alkkagi");
    this.xdotool("mousemove", 5, 5);
  }

  xdotool(...words) {
    execFileSync("xdotool", words.map(String), { env: this.env });
  }

  /** Waits for the first frame. */
  async drawn() {
    const colours = () => Number(execFileSync("import", ["-window", "root", "-format", "%k", "info:"], { env: this.env }));
    await expect.poll(colours, { timeout: 60_000 }).toBeGreaterThan(100);
  }

  /** Goes by keyboard from Home to one of the ways to play a friend, and presses Enter until `isDone`. */
  async playFriend(way, isDone) {
    await this.drawn();
    // A new screen ignores Enter at first, and the first Tab only shows the focus.
    await sleep(400);
    this.xdotool("key", ...Array(4).fill("Tab"), "Return", ...Array(way).fill("Tab"));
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
