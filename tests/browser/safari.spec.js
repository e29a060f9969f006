// Chromium, made to refuse or lack what Safari on an iPhone is documented to.

import { expect } from "@playwright/test";

import { Phone, test } from "./phone.js";

test("a wake lock and audio that are refused are asked for at each touch, until they are granted", async ({ page, server }) => {
  await page.addInitScript(() => {
    const seen = (window.seen = { isAllowed: false, locks: [], resumes: 0, audio: "suspended" });
    navigator.wakeLock.request = async () => {
      if (!seen.isAllowed) throw new DOMException("", "NotAllowedError");
      const lock = { released: false, release: async () => (lock.released = true) };
      seen.locks.push(lock);
      return lock;
    };
    Object.defineProperty(AudioContext.prototype, "state", { get: () => seen.audio });
    AudioContext.prototype.resume = async () => {
      if (seen.isAllowed) Object.assign(seen, { audio: "running", resumes: seen.resumes + 1 });
    };
  });
  const phone = await Phone.open(page, server.url);
  const granted = () => page.evaluate(() => [window.seen.locks.map(({ released }) => (released ? "released" : "held")), window.seen.resumes]);
  const touch = async () => phone.flick(await phone.centre("Board"), 0, 0);
  await phone.tap("Friends", "Two on one device", "Start");
  await touch();
  expect(await granted()).toEqual([[], 0]);

  await page.evaluate(() => (window.seen.isAllowed = true));
  await touch();
  await touch();
  await expect.poll(granted).toEqual([["held"], 1]);

  // As after a phone call.
  await page.evaluate(() => ((window.seen.locks[0].released = true), (window.seen.audio = "interrupted")));
  await touch();
  await expect.poll(granted).toEqual([["released", "held"], 2]);
  await phone.tap("Pause");
  await expect.poll(granted).toEqual([["released", "released"], 2]);
});

test("a touch's default is cancelled, except on a link that can be selected", async ({ phone, page }) => {
  await phone.host();
  await page.evaluate(() => {
    window.cancelled = [];
    addEventListener("touchstart", (event) => window.cancelled.push(event.defaultPrevented));
  });
  await phone.flick({ x: 4, y: 400 }, 0, 0);
  await page.getByRole("note").tap();
  await expect.poll(() => page.evaluate(() => window.cancelled)).toEqual([true, false]);
});

test("with no AbortSignal.timeout the kept page stands in for a server that hangs", async ({ phone, page, context, server }) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect.poll(() => context.serviceWorkers().length).toBe(1);
  await context.serviceWorkers()[0].evaluate(() => delete AbortSignal.timeout);
  server.child.kill("SIGSTOP");
  try {
    await page.reload();
    await expect(phone.button("Play the computer")).toBeVisible();
  } finally {
    server.child.kill("SIGCONT");
  }
});

test("with no :focus-visible the keyboard's focus still reaches the game", async ({ page, server }) => {
  await page.addInitScript(() => {
    const { matches } = Element.prototype;
    CSS.supports = () => false;
    Element.prototype.matches = function (selector) {
      return matches.call(this, selector.replace(":focus-visible", ":unknown"));
    };
  });
  const phone = await Phone.open(page, server.url);
  await phone.button("Settings").focus();
  await page.keyboard.press("Enter");
  await expect(phone.button("Privacy")).toBeVisible();
  expect(phone.errors).toEqual([]);
});

test("a touch lands where it is seen while the keyboard has pushed the page up", async ({ phone, page }) => {
  await page.addStyleTag({ content: "#mirror, #glcanvas { translate: 0 -200px }" });
  await phone.tap("Learn");
  await expect(phone.button("Drills")).toBeVisible();
});
