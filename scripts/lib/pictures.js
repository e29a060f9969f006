// The part of `scripts/pictures` that plays.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

import { chromium } from "@playwright/test";

import settings from "../../playwright.config.js";
import { takeFrames, watchDrawing } from "../../tests/browser/drawing.js";
import { centreOf, Phone } from "../../tests/browser/phone.js";
import { Server } from "../../tests/browser/programs.js";
import { press } from "../../tests/browser/tour.js";

/** Width and height in dp, and pixels in a dp. They make sizes that the stores accept. */
const DEVICES = { android: [360, 640, 3], iphone: [440, 956, 3], ipad: [1032, 1376, 2] };
/** Each picture, and the buttons that lead to it from the last. */
const SCENES = {
  home: [],
  ranks: ["Ranks"],
  drills: ["Back", "Learn", "Drills"],
  map: ["Back", "Back", "Play(Computer)", "Start", "Map"],
  janggi: ["Pause", "Home", "Friends", "Play(OneDevice)", "Rules(Janggi)", "Start"],
};
const FRAME_MILLISECONDS = 60;
const FRAMES_TO_HIT = 12;

const { launchOptions, ...touch } = settings.use;
const server = await Server.start(mkdtempSync(`${tmpdir()}/alkkagi-`));
const browser = await chromium.launch(launchOptions);

/** @param {import("@playwright/test").Page} page */
async function untilStill(page) {
  do await page.waitForTimeout(1000);
  while ((await takeFrames(page)).length > 0);
}

/** @param {string} device @param {number[]} size @param {string} locale */
async function screenshots(device, [width, height, deviceScaleFactor], locale) {
  const page = await browser.newPage({ ...touch, viewport: { width, height }, deviceScaleFactor, locale, reducedMotion: "reduce" });
  const phone = await Phone.open(page, server.url);
  page.setDefaultTimeout(120_000);
  await watchDrawing(page);
  for (const [index, [scene, buttons]] of Object.entries(SCENES).entries()) {
    await press(page, ...buttons);
    if (scene === "map") await phone.flick(await centreOf(page.locator("#stone-3")), 0, 0);
    await untilStill(page);
    await page.screenshot({ path: `dist/pictures/${device}/${locale}/${index + 1}-${scene}.png` });
  }
  await page.close();
}

/**
 * Shows a hint, and returns a function that goes on by one frame. The page's clock is stepped by hand, so that a slow machine drops none.
 * @param {import("@playwright/test").Page} page
 */
async function holdAtHint(page) {
  await Phone.open(page, server.url);
  page.setDefaultTimeout(120_000);
  await press(page, "Play(Computer)", "Start", "Hint");
  await page.locator("#hint").waitFor();
  await page.waitForTimeout(2000);
  await page.evaluate("{ window.time = performance.now(); performance.now = () => time; }");
  return () => page.evaluate(`time += ${FRAME_MILLISECONDS}; new Promise(requestAnimationFrame)`);
}

/** The hint's flick, just after it strikes. @param {string} device @param {number[]} size @param {string} locale */
async function hit(device, [width, height, deviceScaleFactor], locale) {
  const page = await browser.newPage({ ...touch, viewport: { width, height }, deviceScaleFactor, locale });
  const nextFrame = await holdAtHint(page);
  await page.keyboard.press("Space");
  for (let frame = 0; frame < FRAMES_TO_HIT; frame += 1) await nextFrame();
  await page.screenshot({ path: `dist/pictures/${device}/${locale}/0-hit.png` });
  await page.close();
}

async function animation() {
  const page = await browser.newPage({ ...touch, viewport: { width: 360, height: 640 } });
  const nextFrame = await holdAtHint(page);
  for (let frame = 0; frame < 80; frame += 1) {
    if (frame === 12) await page.keyboard.press("Space");
    await nextFrame();
    await page.screenshot({ path: `dist/pictures/frames/${String(frame).padStart(3, "0")}.png` });
  }
  await page.close();
}

try {
  await animation();
  for (const [device, size] of Object.entries(DEVICES)) {
    for (const locale of ["en-US", "ko-KR"]) {
      await hit(device, size, locale);
      await screenshots(device, size, locale);
    }
  }
} finally {
  await browser.close();
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
