import { expect } from "@playwright/test";
import { test } from "./phone.js";

test.use({ reducedMotion: "reduce" });

test("two phones play janggi to the end, and agree on it", { tag: "@long" }, async ({ phone: cho, friends }) => {
  test.setTimeout(300_000);
  const han = await friends.join(await cho.host("Janggi"));
  await expect(cho.status).toHaveText("Your turn");
  expect((await han.centre("Han stone 1, king")).y).toBeGreaterThan((await han.centre("Cho stone 1, king")).y);

  for (let turn = 1; ; turn += 1) {
    const [mover, own, rival] = turn % 2 ? [cho, "Cho", "Han"] : [han, "Han", "Cho"];
    await expect(mover.button("Play again").or(mover.text(`Turn ${turn} of 100`))).toBeVisible();
    if (await mover.button("Play again").isVisible()) break;
    // Han throws its pieces away, which keeps the game short.
    if (mover === cho) await cho.attack(own, rival, 95);
    else await han.flick(await han.centre(await han.picture("Han stone").first().getAttribute("aria-label")), 0, -120);
  }
  await expect(cho.page.getByRole("heading")).toHaveText("You win");
  await expect(han.page.locator("#stones")).toHaveText(await cho.page.locator("#stones").textContent());
});

test("a player who aims at the nearest stone beats the first rank, and the second stays open", { tag: "@long" }, async ({ phone, page }) => {
  test.setTimeout(600_000);
  await phone.tap("Challenge Kkuri");
  const onward = page.locator('[id="GoOn"], #PlayAgain');
  for (;;) {
    await expect(onward.or(phone.button("Challenge Mongsil")).or(phone.text("Your turn"))).toBeVisible({ timeout: 30_000 });
    if (await phone.button("Challenge Mongsil").isVisible()) break;
    if (await onward.isVisible()) await onward.tap();
    else if (await phone.picture("White stone").count()) await phone.attack("Black", "White", 85);
    else await phone.flick(await phone.centre("Black stone"), 0, 35);
  }
  await expect(phone.text("Next up: 8 kyu")).toBeVisible();
  await page.reload();
  await expect(phone.button("Challenge Mongsil")).toBeVisible();
});
