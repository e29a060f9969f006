// Budgets that can be counted. Those that have to be timed are in benches/.

import { expect } from "@playwright/test";

import { takeFrames, TEN_A_SIDE, watchDrawing } from "./drawing.js";
import { test } from "./phone.js";

async function drawnInThirtyFrames(page) {
  await takeFrames(page);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 30; frame += 1) await new Promise(requestAnimationFrame);
  });
  return (await takeFrames(page)).length;
}

test("ten a side takes at most 12 draw calls a frame, and none once it is still", async ({ phone, page }) => {
  await phone.tap(...TEN_A_SIDE);
  await watchDrawing(page);
  await phone.flick(await phone.centre("Black stone 8"), 4, 130);
  await expect(phone.status).toHaveText("White’s turn");
  await expect(phone.text("White, stones left: 10")).toBeHidden();
  const frames = await takeFrames(page);
  expect(frames.length).toBeGreaterThan(3);
  expect(Math.max(...frames)).toBeLessThanOrEqual(12);
  await expect.poll(() => drawnInThirtyFrames(page)).toBe(0);
});

test("the map of a crowded board takes at most 12 draw calls a frame", async ({ phone, page }) => {
  await phone.tap("Play the computer", ...TEN_A_SIDE.slice(2), "Map");
  await watchDrawing(page);
  await phone.flick(await phone.centre("Black stone 3"), 0, 0);
  await expect(page.locator("#legend")).toBeVisible();
  await expect.poll(() => drawnInThirtyFrames(page)).toBe(0);
  expect(await page.evaluate(() => window.mostDrawCalls)).toBeLessThanOrEqual(12);
});

for (const rules of ["Janggi", "Extreme"]) {
  test(`${rules} takes at most 12 draw calls a frame with a stone on its way to the floor, and Home comes to rest`, async ({ phone, page }) => {
    await phone.tap("Friends", "Two on one device", rules, "Start");
    await phone.ready();
    await watchDrawing(page);
    await phone.flick(await phone.centre(/^(Cho|Red) stone 1/), 0, -100);
    await expect(page.locator("#count-black")).toHaveText(/ [84]$/);
    await expect.poll(() => drawnInThirtyFrames(page).then(() => phone.status.textContent())).toContain("turn");
    await phone.tap("Pause", "Home");
    await expect.poll(() => drawnInThirtyFrames(page)).toBe(0);
    expect(await page.evaluate(() => window.mostDrawCalls)).toBeLessThanOrEqual(12);
  });
}

test("a finger's move shows in the next frame", async ({ phone, page }) => {
  await phone.tap("Friends", "Two on one device", "Start");
  const finger = await phone.pull(await phone.centre("Black stone 3"), 0, 30);
  await expect(page.locator("#power")).toBeAttached();
  await expect.poll(() => watchDrawing(page).then(() => drawnInThirtyFrames(page))).toBe(0);
  await page.evaluate(() => {
    // The game's listener is older, so its frame comes just before this one.
    const look = () => (window.nextFrame = [window.framesDrawn.length, document.getElementById("power").textContent]);
    addEventListener("pointermove", () => requestAnimationFrame(look), { once: true });
  });
  await phone.touch("touchMove", { ...finger, y: finger.y + 150 });
  await expect.poll(() => page.evaluate(() => window.nextFrame)).toEqual([1, "Power 100%"]);
});

test("a running clock draws one frame for each second that it shows", { tag: "@long" }, async ({ phone, page }) => {
  await phone.host();
  await phone.tap("Add a computer", "Easy");
  await phone.nudge("Black stone 1");
  await expect(page.getByRole("timer")).toContainText("27");
  await watchDrawing(page);
  await expect(page.getByRole("timer")).toContainText("22");
  const [frames, shown] = await page.evaluate(() => [window.framesDrawn.length, document.getElementById("clock").textContent]);
  expect(frames).toBeGreaterThan(0);
  expect(frames).toBeLessThanOrEqual(27 - Number(/\d+/.exec(shown)));
});

test("an invite's page is the game's own: it takes no seat before the tap, and waits for no file after it", async ({ phone, browser }) => {
  const [page, sockets] = [await browser.newPage({ serviceWorkers: "block" }), []];
  page.on("websocket", (socket) => sockets.push(socket));
  await page.goto(await phone.host("2 : 2"), { waitUntil: "networkidle" });
  await expect(page.getByRole("link", { name: "Open in app" })).toBeVisible();
  expect(sockets).toEqual([]);
  const requests = [];
  page.on("request", (request) => /\/(icon\.svg|thinker\.wasm)$/.test(request.url()) || requests.push(request.url()));
  await page.getByRole("link", { name: "Play here" }).click();
  await page.locator("#code").waitFor();
  expect([requests, sockets.length]).toEqual([[], 1]);
  await page.close();
});

test("a first visit downloads under 800 KB with Brotli, with a bar that fills", async ({ page, server }) => {
  const requests = [];
  page.on("requestfinished", (request) => request.url().startsWith("http") && requests.push(request));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: 250_000, uploadThroughput: -1 });
  await page.goto(server.url);
  const share = () => page.getByRole("progressbar").evaluate((bar) => bar.position);
  await expect.poll(share, { intervals: [50] }).toBeGreaterThan(0);
  expect(await share()).toBeLessThan(1);
  await page.getByRole("button", { name: "Skip" }).waitFor();
  const total = (sizes) => sizes.reduce((sum, size) => sum + size, 0);
  const bytes = total(await Promise.all(requests.map(async (request) => (await request.sizes()).responseBodySize)));
  const code = await requests.find((request) => request.url().endsWith(".wasm")).response();
  expect(await code.headerValue("content-encoding")).toBe("br");

  // What a browser gets over plain HTTP from another machine, where it does not ask for Brotli.
  async function gzipped(request) {
    const response = await page.request.head(request.url(), { headers: { "accept-encoding": "gzip" } });
    return Number(response.headers()["content-length"]);
  }
  const withGzip = total(await Promise.all(requests.map(gzipped)));
  console.log(`${bytes} bytes with Brotli, ${withGzip} with gzip, in ${requests.length} files`);
  expect(bytes).toBeGreaterThan(300_000);
  expect(bytes).toBeLessThan(800_000);
  expect(withGzip).toBeLessThan(1_100_000);
});
