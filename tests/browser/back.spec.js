// The browser's own Back and Forward.

import { expect } from "@playwright/test";

import { test } from "./phone.js";

const HOME = "Play the computer";

/** The page moves through the history by itself after each change of screen, which takes a moment. */
async function expectAt(phone, button) {
  await expect(phone.button(button)).toBeVisible();
  await expect.poll(() => phone.page.evaluate(() => history.state)).toBe(button === HOME ? "outer" : "inner");
}

/** `page.goBack` can fail when the page moves on again at once. */
const go = (phone, steps) => phone.page.evaluate((steps) => history.go(steps), steps);

async function expectBackToLeave(page) {
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
}

test("Back closes one screen at a time, and leaves only from Home", async ({ phone, page }) => {
  await phone.tap("Settings");
  await expectAt(phone, "Privacy");
  await page.goBack();
  await expectAt(phone, HOME);

  await phone.tap("Learn", "Drills", "Drill 6: Stop shot, stars: 0");
  await expect(phone.picture("Black stone 1")).toBeVisible();
  await go(phone, -1);
  await expectAt(phone, "Drill 6: Stop shot, stars: 0");
  await go(phone, -1);
  await expectAt(phone, "Drills");
  await go(phone, -1);
  await expectAt(phone, HOME);
  await expectBackToLeave(page);
});

test("the game's own Back, a Forward and a reload leave no extra presses behind", async ({ phone, page }) => {
  for (let visit = 0; visit < 3; visit += 1) await phone.tap("Settings", "Back");
  await expectAt(phone, HOME);
  await page.evaluate(() => new Promise((arrived) => (addEventListener("popstate", arrived), history.forward())));
  await expectAt(phone, HOME);
  await phone.tap("Settings");
  await expectAt(phone, "Privacy");
  await page.reload();
  await expectAt(phone, "Privacy");
  await go(phone, -1);
  await expectAt(phone, HOME);
  await expectBackToLeave(page);
});

test("Back pauses a game, after a reload too, and adds no entry for Chrome to skip", async ({ phone, page }) => {
  await phone.tap("Friends", "Two on one device", "Start");
  await expectAt(phone, "Pause");
  await page.reload();
  await expectAt(phone, "Pause");
  await page.evaluate(() => (history.pushState = () => (window.hasAdded = true)));
  for (const button of ["Resume", "Pause", "Resume"]) {
    await go(phone, -1);
    await expectAt(phone, button);
  }
  expect(await page.evaluate(() => window.hasAdded)).toBeUndefined();
});

test("an invited player's entry waits for their first touch, and Back then keeps their seat", async ({ phone, friends }) => {
  const friend = await friends.join(await phone.host());
  await expect(friend.status).toHaveText("Black’s turn");
  expect(await friend.page.evaluate(() => history.state)).toBe("outer");
  await friend.flick(await friend.centre("Board"), 0, 0);
  await expectAt(friend, "Menu");
  await go(friend, -1);
  await expectAt(friend, "Leave");
  await phone.nudge("Black stone 1");
  await go(friend, -1);
  await expect(friend.status).toHaveText("Your turn");
});
