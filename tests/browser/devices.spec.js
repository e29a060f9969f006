import { expect } from "@playwright/test";

import { test } from "./phone.js";

test.use({ viewport: { width: 800, height: 600 }, hasTouch: false, isMobile: false });

test("the keyboard works the menus and flicks, under a Korean layout too", async ({ phone, page }) => {
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(phone.button("Two on one device")).toBeEnabled();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(phone.button("Start")).toBeFocused();
  await page.keyboard.press("Space");
  await expect(phone.picture("Black stone 1, selected")).toBeVisible();
  await expect(phone.text("Power 55%")).toBeVisible();

  await page.keyboard.press("e");
  await phone.devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyE", key: "ㄷ" });
  for (const key of ["ArrowLeft", "Shift+ArrowRight", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await expect(phone.picture("Black stone 3, selected")).toBeVisible();
  await expect(phone.picture("Aim 0.9° left")).toBeVisible();
  await expect(phone.text("Power 59%")).toBeVisible();

  await phone.ready();
  await page.keyboard.press("Space");
  await expect(phone.picture("White stone 1, selected")).toBeVisible();
  await expect(phone.text("White, stones left: 4")).toBeVisible();
});

test("a gamepad works the menus and flicks", async ({ phone, page }) => {
  // Chromium cannot emulate a gamepad, so the page is handed one.
  await page.evaluate(() => {
    window.pad = { axes: [0, 0], buttons: [] };
    navigator.getGamepads = () => [null, window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const press = (index) =>
    page.evaluate(async (index) => {
      for (const pressed of [true, false]) {
        window.pad.buttons[index] = { pressed };
        await new Promise(requestAnimationFrame);
      }
    }, index);
  const [A, RB] = [0, 5];

  // The first press only shows the focus.
  for (const button of [RB, RB, A]) await press(button);
  await expect(phone.button("Start")).toBeEnabled();
  await press(A);
  await expect(phone.button("Pause")).toBeEnabled();
  await press(RB);
  await expect(phone.picture("Black stone 2, selected")).toBeVisible();
  await page.evaluate(() => (window.pad.axes = [0, -1]));
  await expect(phone.text("Power 100%")).toBeVisible();
  await press(A);
  await expect(phone.text("White, stones left: 4")).toBeVisible();
});

test("a mouse that leaves the window fires on its release, and lost focus cancels", async ({ phone, page }) => {
  for (const name of ["Friends", "Two on one device", "Start"]) await phone.button(name).click();
  const { x, y } = await phone.centre("Black stone 3");
  async function pullOutside() {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, 900);
    await expect(phone.text("Power 100%")).toBeVisible();
  }
  await pullOutside();
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await page.mouse.up();
  await expect(phone.text("Turn 1 of 100")).toBeVisible();

  await pullOutside();
  await page.mouse.up();
  await expect(phone.status).toHaveText("White’s turn");
});
