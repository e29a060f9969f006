// The web client on a cheap phone: Chromium with its processor slowed four times. `scripts/bench` runs it.

/* global document, requestAnimationFrame -- some functions run in the page */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import settings from "../playwright.config.js";
import { Phone } from "../tests/browser/phone.js";
import { Server } from "../tests/browser/programs.js";
import { press, TOUR } from "../tests/browser/tour.js";

/** @typedef {import("@playwright/test").Page} Page */

const SLOWED = { rate: 4 };

const { launchOptions, ...device } = settings.use;
const server = await Server.start(mkdtempSync(`${tmpdir()}/alkkagi-`));
const browser = await chromium.launch(launchOptions);

/** @param {string} what @param {string} figure */
const report = (what, figure) => console.log(what.padEnd(36) + figure);

/** Times each of the page's animation frames, which is where all of the game runs. */
const TIME_FRAMES = `{
  const request = requestAnimationFrame;
  window.times = [];
  window.requestAnimationFrame = (frame) => request((now) => {
    const start = performance.now();
    frame(now);
    if (performance.now() - start > 0.5) times.push(performance.now() - start);
  });
}`;

/** @param {Page} page @param {string} what @param {() => Promise<unknown>} act */
async function frames(page, what, act) {
  await page.evaluate("times.length = 0");
  await act();
  const times = /** @type {number[]} */ (await page.evaluate("times")).sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
  report(what, `${at(0.5)} ms a frame, ${at(0.95)} at the 95th, of ${times.length}`);
}

/** @param {Page} page @param {number} times @param {number} pause after each, in milliseconds */
async function flick(page, times, pause) {
  for (let done = 0; done < times; done += 1) await press(page, "unseen-NextStone", "unseen-Flick").then(() => sleep(pause));
}

async function frameTimes() {
  const page = await browser.newPage(device);
  await page.addInitScript(TIME_FRAMES);
  const phone = await Phone.open(page, server.url);
  await phone.devtools.send("Emulation.setCPUThrottlingRate", SLOWED);
  await frames(page, "Every screen, as it opens", async () => {
    for (const step of TOUR) await press(page, ...step);
  });
  await press(page, "Friends", "Play(OneDevice)", "Start");
  await frames(page, "Stones moving", () => flick(page, 4, 2000));
  await press(page, "Pause", "Home", "Play(Computer)", "Level(Master)", "Start", "GoAhead");
  await frames(page, "Against Master", async () => {
    // The game may end at any moment, so no button is waited for.
    while ((await page.locator("#Review").count()) === 0) {
      await page.evaluate(() => ["unseen-NextStone", "unseen-Flick"].forEach((id) => document.getElementById(id)?.click()));
      await sleep(2000);
    }
  });
  await frames(page, "A review, as it is worked out", () => press(page, "Review").then(() => sleep(5000)));
  await press(page, "Back", "Home", "Friends", "Play(OneDevice)", "Rules(Janggi)", "Start");
  await frames(page, "Janggi pieces moving", () => flick(page, 4, 2000));
  await frames(page, "A room, from its lobby on", async () => {
    await press(page, "Pause", "Home");
    await phone.host();
    await phone.tap("Add a computer", "Easy");
    await flick(page, 2, 5000);
  });
  await page.close();
}

/** The app's clock is run fast, and the window is tiny, so that 200 games do not take an hour. */
async function memory() {
  const page = await browser.newPage({ ...device, viewport: { width: 160, height: 284 }, reducedMotion: "reduce" });
  await page.addInitScript("{ const now = performance.now.bind(performance); performance.now = () => now() * 200; }");
  const phone = await Phone.open(page, server.url);
  await press(page, "Friends", "Play(OneDevice)", "Options", "FewerStones", "FewerStones", "Start");
  for (const [played, games] of [[20, 20], [200, 180]]) {
    await page.evaluate(async (games) => {
      const click = (/** @type {string} */ id) => document.getElementById(id)?.click();
      for (let left = games; left > 0; await new Promise(requestAnimationFrame)) {
        const again = /** @type {HTMLButtonElement | null} */ (document.getElementById("PlayAgain"));
        if (again?.disabled === false) left -= 1;
        ["PlayAgain", "Passed", "unseen-NextStone", ...Array(8).fill("unseen-Harder"), "unseen-Flick"].forEach(click);
      }
    }, games);
    await phone.devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await phone.devtools.send("Runtime.getHeapUsage");
    const wasm = Number(await page.evaluate("wasm_memory.buffer.byteLength"));
    report(`Memory after ${played} games`, `${(wasm / 2 ** 20).toFixed(1)} MiB of wasm, ${(usedSize / 2 ** 20).toFixed(1)} of JavaScript`);
  }
}

try {
  const parts = { frameTimes, memory };
  for (const [name, part] of Object.entries(parts)) if ((process.argv[2] ?? name) === name) await part();
} finally {
  await browser.close();
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
