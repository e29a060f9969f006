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

/** The page's clock is stepped by hand, so that a slow machine drops no frames. */
async function animation() {
  const page = await browser.newPage({ ...touch, viewport: { width: 360, height: 640 } });
  const phone = await Phone.open(page, server.url);
  await press(page, "Play(Computer)", "Start", "Hint");
  await page.waitForTimeout(2000);
  await page.evaluate("{ window.time = performance.now(); performance.now = () => time; }");
  for (let frame = 0; frame < 80; frame += 1) {
    if (frame === 12) await phone.page.keyboard.press("Space");
    await page.evaluate(`time += ${FRAME_MILLISECONDS}; new Promise(requestAnimationFrame)`);
    await page.screenshot({ path: `dist/pictures/frames/${String(frame).padStart(3, "0")}.png` });
  }
  await page.close();
}

try {
  await animation();
  for (const [device, size] of Object.entries(DEVICES)) {
    for (const locale of ["en-US", "ko-KR"]) await screenshots(device, size, locale);
  }
} finally {
  await browser.close();
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
