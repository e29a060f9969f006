import { expect, test as base } from "@playwright/test";

import { openPhone, share, startFileHost } from "./file-host.js";
import { SAMPLE_REPLAY } from "./phone.js";

const test = base.extend({
  folder: [undefined, { option: true }],
  site: async ({ folder }, use) => {
    const { base, stop } = await startFileHost(folder);
    await use(base);
    stop();
  },
});

test.use({ reducedMotion: "reduce" });

test("two browsers exchange moves by link on a plain file host, under a path", async ({ browser, site }) => {
  const black = await openPhone(browser, site);
  await black.tap("Friends", "By link", "New match");
  await black.nudge("Black stone 1");
  const first = await share(black, "Send your move");
  expect(first.startsWith(`${site}#play=`)).toBe(true);

  const white = await openPhone(browser, first);
  await white.nudge("White stone 1");
  // Only the part after the `#` differs, so this loads no new page.
  await black.page.goto(await share(white, "Send your move"));
  await expect(black.text("Turn 3 of 100")).toBeVisible();
  await black.page.evaluate(() => navigator.serviceWorker.ready);
  await black.page.context().setOffline(true);
  await black.page.reload();
  await expect(black.button("Your move")).toBeVisible();
  expect([...black.errors, ...white.errors]).toEqual([]);
});

test("replays and shots are shared and opened there too", async ({ browser, site }) => {
  const replay = `${site}#replay=${SAMPLE_REPLAY.slice(1)}`;
  const phone = await openPhone(browser, replay);
  expect(await share(phone, "Share")).toBe(replay);
  await phone.tap("Next");
  const shot = await share(phone, "Share this shot");
  expect(shot.startsWith(`${site}#shot=`)).toBe(true);
  await expect((await openPhone(browser, shot)).page.locator("#Try")).toBeVisible();
});

test.describe(() => {
  test.use({ folder: "/" });

  test("a file host is not taken for a server, even at the root of its name", async ({ browser, site }) => {
    const phone = await openPhone(browser, site);
    await phone.tap("Friends");
    await expect(phone.text("Needs a server. See how to get one.")).toBeVisible();
    await expect(phone.button("Quick match").or(phone.button("Nearby"))).toHaveCount(0);
  });
});
