import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Phone, test, THREE_STONES } from "./phone.js";

/** Reads the hint, and makes its flick with a finger. Returns how many stones it promised. */
async function followHint(phone) {
  const { page } = phone;
  await phone.tap("Hint");
  const [, percent, taken] = (await page.locator("#hint").textContent()).match(/At (\d+)% this takes (\d)/);
  const [, degrees = 0, way] = (await page.locator("#guide").getAttribute("aria-label")).match(/([\d.]+)° (\w+)|straight/);
  const angle = ((way === "left" ? 1 : -1) * degrees * Math.PI) / 180;
  // A full pull is 3.6 of the board's 11.09 units, and power starts from 3% at the 10 dp ring.
  const full = ((await phone.picture("Board").boundingBox()).width * 3.6) / 11.09;
  const pull = 10 + ((full - 10) * (percent - 3)) / 97;
  await phone.flick(await phone.centre("selected"), pull * Math.sin(angle), pull * Math.cos(angle));
  return taken;
}

test("a finger that follows a hint takes what it promises", async ({ phone }) => {
  await phone.tap("Friends", "Two on one device", "Start", "Pause");
  const taken = await followHint(phone);
  await expect(phone.status).toHaveText("White’s turn");
  await expect(phone.text(`White, stones left: ${5 - taken}`)).toBeVisible();
});

test.describe("in Seoul", () => {
  test.use({ timezoneId: "Asia/Seoul" });

  test("today's shot is that of the phone's own date, and solving it starts a streak", async ({ page, server }) => {
    await page.clock.setSystemTime(new Date("2027-01-30T16:00:00Z"));
    const phone = await Phone.open(page, server.url);
    await phone.tap("Today’s shot");
    await expect(phone.status).toHaveText("Jan 31 · Triple");
    await followHint(phone);
    await expect(phone.text("1-day streak")).toBeVisible();
    await page.reload();
    await phone.tap("Past days");
    await expect(phone.button("Jan 31, solved")).toBeVisible();
  });
});

test("a drill is solved, and its stars outlast a reload", async ({ phone, page }) => {
  await phone.tap("Learn", "Drills", "Drill 6: Stop shot, stars: 0");
  await phone.flick(await phone.centre("Black stone 1"), 0, 72);
  await expect(phone.picture("3 of 3 stars")).toBeVisible();
  await page.reload();
  await phone.ready();
  await page.keyboard.press("Escape");
  await expect(phone.button("Drill 6: Stop shot, stars: 3")).toBeVisible();
});

test("a game lost to Master is reviewed, and its link plays on a second phone to the same position", { tag: "@long" }, async ({ phone, page, friends }) => {
  await page.evaluate(() => (navigator.share = async ({ text }) => void (window.shared = text)));
  await phone.tap("Play the computer", "Master", ...THREE_STONES, "Start");
  for (let turn = 1; ; turn += 2) {
    await expect(phone.button("Review").or(phone.text(`Turn ${turn} of 100`))).toBeVisible({ timeout: 60_000 });
    if (await phone.button("Review").isVisible()) break;
    // Backwards, off the near edge.
    await phone.flick(await phone.centre((await phone.picture("Black stone").first().getAttribute("aria-label"))), 0, -120);
  }
  await expect(page.getByRole("heading")).toHaveText("The computer wins");
  await phone.tap("Share", "Review");
  await expect(page.getByText(/^Missed, and slid off a near edge/)).toBeVisible();
  await phone.tap("Better flick");
  await expect(page.locator("#remark")).toHaveText(/this takes/);
  while (await phone.button("Next").isEnabled()) await phone.tap("Next");

  const link = await page.evaluate(() => window.shared);
  expect(new URL(link).hash.length).toBeLessThan(193);
  const friend = await friends.join(link);
  await friend.tap("Play");
  await expect(friend.text("White wins · Black has no stones left")).toBeVisible({ timeout: 60_000 });
  expect(await friend.stones()).toEqual(await phone.stones());
});

test("a replay is shared by the server's public address, and not by the one in the address bar", async ({ page, server }) => {
  await server.stop();
  await server.run("--public-url", "https://alkkagi.example");
  const replay = new URL(readFileSync("tests/samples/replays/1.txt", "utf8").trim());
  const phone = await Phone.open(page, `http://127.0.0.1:${server.port}/replay${replay.hash}`);
  await page.evaluate(() => (navigator.share = async ({ text }) => void (window.shared = text)));
  await phone.tap("Share");
  await expect.poll(() => page.evaluate(() => window.shared)).toBe(`https://alkkagi.example/replay${replay.hash}`);
});
