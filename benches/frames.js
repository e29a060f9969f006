// What a board costs while it is still, as a share of what it costs in motion. `scripts/bench` runs it.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import settings from "../playwright.config.js";
import { Desktop, NEW_ROOM, ONE_DEVICE } from "../tests/browser/desktop.js";
import { takeFrames, TEN_A_SIDE, watchDrawing } from "../tests/browser/drawing.js";
import { Phone } from "../tests/browser/phone.js";
import { Server } from "../tests/browser/programs.js";

const SECONDS = 12;
/** Long enough for the stones to stop and the screen to come to rest. */
const SETTLE = 6_000;

/**
 * The share of a core that is used over the next SECONDS.
 * @param {() => number | Promise<number>} used processor seconds so far
 * @param {() => unknown} [meanwhile] done four times a second
 */
async function load(used, meanwhile) {
  const [before, started] = [await used(), performance.now()];
  while (performance.now() - started < SECONDS * 1000) await Promise.all([meanwhile?.(), sleep(250)]);
  return ((await used()) - before) / ((performance.now() - started) / 1000);
}

/**
 * @param {string} state
 * @param {number} cores
 * @param {number} moving
 * @param {number[]} [frames]
 */
function report(state, cores, moving, frames) {
  const drawing = frames ? [(frames.length / SECONDS).toFixed(1), Math.max(0, ...frames)] : [];
  const figures = [(100 * cores).toFixed(1), ((100 * cores) / moving).toFixed(1), ...drawing];
  console.log(state.padEnd(28) + figures.map((figure) => String(figure).padStart(12)).join(""));
}

/** @param {Server} server */
async function web(server) {
  const { launchOptions, ...device } = settings.use;
  const browser = await chromium.launch(launchOptions);
  const [page, system] = [await browser.newPage(device), await browser.newBrowserCDPSession()];
  const used = async () => (await system.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const phone = await Phone.open(page, server.url);
  await phone.tap(...TEN_A_SIDE);
  await watchDrawing(page);

  // Space flicks as soon as the last flick is over.
  const moving = await load(used, () => page.keyboard.press("Space"));
  report("web, moving", moving, moving, await takeFrames(page));
  /** @param {string} state */
  async function still(state) {
    await sleep(SETTLE);
    await takeFrames(page);
    report(`web, ${state}`, await load(used), moving, await takeFrames(page));
  }
  await still("idle");
  await page.keyboard.press("Space");
  await phone.setHidden(true);
  await still("hidden in mid-flick");
  await phone.setHidden(false);
  await phone.tap("Home");
  await phone.host();
  await phone.tap("Add a computer", "Easy");
  await still("a running clock");
  await phone.setHidden(true);
  // The page is only told that it is hidden. One that really is gets no animation frames.
  await page.evaluate("window.requestAnimationFrame = () => 0");
  await still("hidden in a room");
  await browser.close();
}

/** @param {Desktop} desktop */
const usedBy = (desktop) => () => {
  const [user, kernel] = readFileSync(`/proc/${desktop.game.pid}/stat`, "utf8").split(" ").slice(13);
  return (Number(user) + Number(kernel)) / 100;
};

/** @param {Server} server */
async function desktop(server) {
  const files = { "settings.json": '{"version":1,"data":{"stones":10}}' };
  const game = await Desktop.open(`${server.folder}/desktop`, { files, env: { ALKKAGI_SERVER: server.url } });
  await game.playFriend(ONE_DEVICE, () => game.saved("game"));
  const moving = await load(usedBy(game), () => game.xdotool("key", "space"));
  report("desktop, moving", moving, moving);
  await sleep(SETTLE);
  report("desktop, idle", await load(usedBy(game)), moving);
  await game.close();

  const host = await Desktop.open(`${server.folder}/host`, { env: { ALKKAGI_SERVER: server.url } });
  await host.playFriend(NEW_ROOM, () => host.saved("servers"));
  await sleep(SETTLE);
  report("desktop, in a room", await load(usedBy(host)), moving);
  // The focus goes to the game, and then to the root window.
  host.xdotool("search", "--name", "Alkkagi", "windowfocus", "--sync");
  host.xdotool("search", "--maxdepth", 0, "--name", "", "windowfocus");
  await sleep(SETTLE);
  report("desktop, there, unfocused", await load(usedBy(host)), moving);
  await host.close();
}

const server = await Server.start(mkdtempSync(`${tmpdir()}/alkkagi-`));
console.log(["% of a core", "% of moving", "frames/s", "draw calls"].reduce((line, title) => line + title.padStart(12), "".padEnd(28)));
try {
  await web(server);
  await desktop(server);
} finally {
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
