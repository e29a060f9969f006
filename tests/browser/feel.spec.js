import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Phone, test } from "./phone.js";

const SHOT = new URL(readFileSync("tests/samples/shots/1.txt", "utf8")).pathname;

test("a newcomer who swipes at the target is shown the pull, and gets through three flicks to the first match", async ({ page, server }) => {
  const phone = await Phone.open(page, server.url, { isNew: true });
  await phone.flick(await phone.centre("Black stone 1"), 0, -90);
  await expect(page.locator("#warning")).toContainText("Pull back");
  for (const step of [1, 2, 3]) {
    await expect(phone.status).toHaveText(`First flicks · ${step} of 3`);
    await phone.flick(await phone.centre("Black stone 1"), -15, 50);
  }
  await phone.tap("Challenge Kkuri");
  await page.reload();
  await expect(phone.picture("White stone 4")).toBeVisible();
});

test("a thumb's roll is left out by the events' own timestamps, though they arrive together", async ({ phone }) => {
  await phone.tap("Friends", "Two on one device", "Start");
  await phone.ready();
  const [from, start] = [await phone.centre("Black stone 3"), Date.now() / 1000];
  const touch = (type, after, ...places) => {
    const touchPoints = places.map(([x, y]) => ({ id: 1, x: from.x + x, y: from.y + y }));
    return phone.devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + after });
  };
  await touch("touchStart", 0, [0, 0]);
  await touch("touchMove", 0.1, [0, 80]);
  await touch("touchMove", 0.57, [9, 80]);
  await touch("touchEnd", 0.6);
  await expect(phone.status).toHaveText("White’s turn");
  await expect(phone.text("White, stones left: 4")).toBeVisible();
  await expect(phone.text("Black, stones left: 5")).toBeVisible();
});

test("a shot's link plays for a newcomer, who can then try it", async ({ page, server }) => {
  const phone = await Phone.open(page, server.url + SHOT, { isNew: true });
  await phone.tap("Try it yourself");
  await expect(page.locator("#task")).toHaveText("Take 2 with one flick, and lose no more than 1.");
  await phone.expectBoardDrawn();
  await expect(page).toHaveURL(`${server.url}/#shot=${SHOT.split("/").at(-1)}`);
  expect(phone.errors).toEqual([]);
});
