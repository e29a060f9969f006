// For players who cannot see the screen, or not well.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { test, THREE_STONES } from "./phone.js";
import { TOUR, press } from "./tour.js";

test.use({ reducedMotion: "reduce", viewport: { width: 360, height: 640 } });

async function expectNoViolations(page, where) {
  const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`), where).toEqual([]);
  expect(passes.length).toBeGreaterThan(0);
}

test("a whole game is played through the mirror, with no touch on the board", async ({ phone, page }) => {
  await phone.tap("Friends", "Two on one device", ...THREE_STONES, "Start");
  const again = phone.button("Play again");
  const heard = [];
  for (let turn = 1; !(await again.count()); turn += 1) {
    await press(page, "unseen-NextStone", "unseen-NextTarget", ...Array(4).fill("unseen-Harder"));
    await expect(page.locator("#target")).toHaveText(/^\w+ stone \d at \w+ stone \d, \d+ stone widths away/);
    await press(page, "unseen-Flick");
    await page.getByText(new RegExp(`^Turn ${turn + 1}\\b`)).or(again).waitFor();
    heard.push(...(await page.locator("#fell").allTextContents()));
  }
  expect(heard.join()).toMatch(/flicked. Fell: \w+ stone \d/);
});

test("axe finds no accessibility violation on any screen or page", async ({ phone, page, server }) => {
  test.setTimeout(180_000);
  for (const step of TOUR) {
    await press(page, ...step);
    await phone.ready();
    await expectNoViolations(page, step.join());
  }
  const invite = await phone.host();
  await expectNoViolations(page, "lobby");
  for (const url of [invite, `${server.url}/r/ZZZZ`, `${server.url}/privacy`]) {
    await page.goto(url);
    await expectNoViolations(page, url);
  }
});

test("the text follows the browser's size", async ({ phone, page }) => {
  const height = async () => (await phone.button("Play the computer").boundingBox()).height;
  const usual = await height();
  await phone.devtools.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  // No event reports a change of text size, so it shows with a later frame.
  await expect.poll(() => page.keyboard.press("Tab").then(height)).toBeGreaterThan(usual * 1.1);
});
