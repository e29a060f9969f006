// Links as chat apps change them, and links that lead nowhere.

import { expect } from "@playwright/test";

import { SAMPLE_REPLAY, test } from "./phone.js";

const CHANGED_REPLAYS = [`/replay/${SAMPLE_REPLAY}`, `/replay${SAMPLE_REPLAY.replace("#", "%23")}`];

async function expectReplaysToOpen(page, server) {
  for (const path of CHANGED_REPLAYS) {
    await page.goto(server.url + path);
    await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
    await expect(page).toHaveURL(`${server.url}/#replay=${SAMPLE_REPLAY.slice(1)}`);
    await page.getByRole("button", { name: "Back" }).tap();
    await expect(page).toHaveURL(`${server.url}/`);
  }
}

test.describe("on a first visit", () => {
  test.use({ serviceWorkers: "block" });

  test("a changed replay link opens", ({ page, server }) => expectReplaysToOpen(page, server));
});

test("a changed replay link opens with no network", async ({ phone, server }) => {
  await phone.page.evaluate(() => navigator.serviceWorker.ready);
  await server.stop();
  await expectReplaysToOpen(phone.page, server);
});

test("an invite link in capitals, or with a particle after it, shows its room", async ({ phone, context, server }) => {
  const code = (await phone.host()).split("/").at(-1);
  const friend = await context.newPage();
  for (const path of [`/R/${code}`, `/r/${code}에서`]) {
    await friend.goto(server.url + path);
    await expect(friend.getByRole("link", { name: "Play here" })).toHaveAttribute("href", `/?join=${code}`);
  }
});

test("a page that does not exist has a way home", async ({ page, server }) => {
  await page.goto(`${server.url}/no/such/page`);
  await expect(page.getByRole("heading")).toHaveText("There is no such page");
  await page.getByRole("link", { name: "Play Alkkagi" }).tap();
  await expect(page.locator("#mirror > *").first()).toBeAttached();
});

test("a link to a room that has closed offers to make a new one", async ({ page, server }) => {
  await page.goto(`${server.url}/r/K7MP`);
  await expect(page.getByRole("heading")).toHaveText("The room has closed");
  await page.getByRole("link", { name: "Make a new room" }).tap();
  await expect(page.getByRole("button", { name: "Create room" })).toBeVisible();
  await expect(page).toHaveURL(`${server.url}/`);
});
