// The workers that do the computer's thinking, and what rests when nobody is playing.
import { expect } from "@playwright/test";
import { takeFrames, watchDrawing } from "./drawing.js";
import { Phone, test } from "./phone.js";
import { press } from "./tour.js";

/** Plays one flick against Master, and returns where White's stones then stand. */
async function mastersReply(phone) {
  await phone.tap("Play the computer", "Master", "Start");
  await phone.nudge("Black stone 1");
  await expect(phone.text("Turn 3 of 100")).toBeAttached();
  return phone.page.evaluate(() => JSON.parse(localStorage["alkkagi/game.json"]).data.series.game.turns[1]);
}

test("Master plays the same flick with one worker, with three, and where workers are forbidden", async ({ browser, server }) => {
  const replies = [];
  for (const [cores, hasWorkers] of [[1, true], [3, true], [2, false]]) {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.addInitScript((cores) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
      crypto.getRandomValues = (bytes) => bytes.fill(7);
    }, cores);
    if (!hasWorkers) await page.route("**/worker.js", (route) => route.abort());
    replies.push(await mastersReply(await Phone.open(page, server.url)));
    if (hasWorkers) expect(page.workers()).toHaveLength(cores);
    await page.close();
  }
  expect(replies[0]).toBeTruthy();
  expect(replies).toEqual(Array(3).fill(replies[0]));
});

test("nothing is drawn while the computer waits for code that the network lost, and it plays once that comes", async ({ browser, server }) => {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.route("**/thinker.wasm", (route) => route.abort());
  const phone = await Phone.open(page, server.url);
  await phone.tap("Play the computer", "Start");
  await phone.nudge("Black stone 1");
  await expect(phone.status).toHaveText("Taking aim…");
  await page.waitForEvent("requestfailed");
  await watchDrawing(page);
  await expect.poll(() => takeFrames(page).then(() => page.waitForTimeout(500)).then(() => takeFrames(page))).toEqual([]);
  await page.unroute("**/thinker.wasm");
  await expect(phone.text("Turn 3 of 100")).toBeAttached();
  await page.close();
});

test("the sound rests after a silence, and the next flick is heard", { tag: "@long" }, async ({ phone, page }) => {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.sound = this.context;
      start.call(this);
    };
  });
  await phone.tap("Friends", "Two on one device", "Start");
  await expect.poll(() => page.evaluate(() => window.sound?.state)).toBe("suspended");
  // A screen reader's press is no gesture, just as a friend's flick is none.
  await page.evaluate(() => (window.sound = undefined));
  await press(page, "unseen-NextStone", "unseen-Flick");
  await expect.poll(() => page.evaluate(() => window.sound?.state)).toBe("running");
});
