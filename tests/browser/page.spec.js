import { expect } from "@playwright/test";

import { SAMPLE_REPLAY, test } from "./phone.js";

test("an impact is heard and felt", async ({ phone, page }) => {
  await page.evaluate(() => {
    window.effects = [];
    AudioBufferSourceNode.prototype.start = () => window.effects.push("sound");
    navigator.vibrate = () => window.effects.push("tick");
    // The pull has ticks of its own, as many as it had frames.
    window.addEventListener("pointerup", () => (window.effects = []), true);
  });
  await phone.tap("Friends", "Two on one device", "Start");
  await phone.flick(await phone.centre("Black stone 3"), 0, 90);
  await expect(phone.status).toHaveText("White’s turn");
  // The flick, the impact, and the stone meeting the floor.
  await expect.poll(() => page.evaluate(() => window.effects.join(" ").match(/tick sound/g).length)).toBe(3);
});

test("on an iPhone the guide waits for a tap, since a drag would start no sound there", async ({ page, server }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "standalone", { value: false }));
  await page.goto(server.url, { waitUntil: "networkidle" });
  const skip = page.getByRole("button", { name: "Skip" });
  await expect(skip).toHaveCount(0);
  await page.getByRole("button", { name: "Play" }).tap();
  await skip.tap();
  await page.reload();
  await expect(page.getByRole("button", { name: "Settings" })).toBeVisible();
});

test("a damaged save is set aside with a message", async ({ phone, page }) => {
  await page.evaluate(() => localStorage.setItem("alkkagi/game.json", '{"version":1,"da'));
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Your saved game could not be opened");
  await phone.tap("OK", "Play the computer", "Start");
  expect(await page.evaluate(() => localStorage.getItem("alkkagi/game-1.bad"))).toBe('{"version":1,"da');
});

test.describe("on a Korean phone", () => {
  test.use({ locale: "ko-KR" });

  test("the language follows the system, and a choice outlasts a reload", async ({ phone, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "ko");
    await phone.tap("설정", "English", "Sound");
    await page.reload();
    await expect(page.getByRole("radio", { name: "English" })).toBeChecked();
    await expect(page.getByRole("switch", { name: "Sound" })).not.toBeChecked();
  });
});

test("after one visit the game starts and plays with no server", async ({ phone, page, server }) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await server.stop();
  await page.reload();
  await phone.tap("Friends", "Invite friends · online", "Create room");
  await expect(page.getByRole("heading")).toHaveText("Cannot reach the server");
  await phone.tap("Back", "Back", "Back", "Play the computer", "Start");
  await expect(phone.status).toHaveText("Your turn");
});

test("a download that fails says so", async ({ page, server }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(server.url);
  await expect(page.getByRole("alert")).toContainText("The game could not be downloaded.");
});

test("a replay's link outlasts a download that fails", async ({ page, server }) => {
  await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await page.goto(`${server.url}/replay${SAMPLE_REPLAY}`);
  await page.getByRole("button", { name: "Try again" }).tap();
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("Privacy, in Settings, opens the server's page in a new tab", async ({ phone, context, server }) => {
  await phone.tap("Settings");
  const [tab] = await Promise.all([context.waitForEvent("page"), phone.tap("Privacy")]);
  await expect(tab).toHaveURL(`${server.url}/privacy`);
  await expect(tab.getByRole("heading", { level: 1 })).toHaveText(["Privacy", "개인정보 처리방침"]);
  await expect(phone.button("Privacy")).toBeVisible();
  expect(await tab.evaluate(() => window.opener)).toBeNull();
  expect(await context.cookies()).toEqual([]);
});

test("where no new tab is allowed, the privacy page opens in this one", async ({ phone, page, server }) => {
  await page.evaluate(() => (window.open = () => null));
  await phone.tap("Settings", "Privacy");
  await expect(page).toHaveURL(`${server.url}/privacy`);
});
