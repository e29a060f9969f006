// The engines of Safari and Firefox. The other files test Chromium.

import { expect } from "@playwright/test";

import { SAMPLE_REPLAY, THREE_STONES } from "./phone.js";
import { test } from "./webdriver.js";

test.skip(process.platform !== "linux", "Xvfb is for Linux");

for (const engine of ["WebKit", "Firefox"]) {
  test.describe(`in ${engine}`, { tag: "@long" }, () => {
    test.use({ engine, reducedMotion: "reduce" });
    test.describe.configure({ timeout: 300_000 });

    test("a game is played to its end, through a lost context and the browser's Back", async ({ visitor, server }) => {
      const { driver } = visitor;
      await visitor.open(server.url);
      await visitor.click("Skip", "Settings");
      await visitor.see("Privacy");
      await driver.navigate().back();
      await visitor.click("Friends", "Two on one device", "Classic", ...THREE_STONES, "Rows", "Start");
      await visitor.see("Turn 1 of 100");
      await visitor.expectBoardDrawn("opening");
      await visitor.attack("Black", "White");
      await visitor.see("Turn 2 of 100");

      await driver.executeScript(() => {
        window.isOldPage = true;
        document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
      });
      await expect(async () => expect(await driver.executeScript(() => "isOldPage" in window)).toBe(false)).toPass();
      await visitor.see("Turn 2 of 100");
      await visitor.expectBoardDrawn("recovered");
      for (const label of ["Resume", "Turn 2 of 100"]) {
        await driver.navigate().back();
        await visitor.see(label);
        await expect.poll(() => driver.executeScript(() => history.state)).toBe("inner");
      }

      for (let turn = 2; (await visitor.see("Play again", `Turn ${turn} of 100`)) !== "Play again"; turn += 1) {
        await visitor.attack(...(turn % 2 ? ["Black", "White"] : ["White", "Black"]));
      }
      await visitor.see("Black wins", "White wins");
    });

    test("an invite's link leads to a game with a player in Chromium", async ({ visitor, phone }) => {
      await visitor.open(await phone.host(...THREE_STONES));
      await visitor.see("Black’s turn");
      // Black flicks every stone backwards, off the near edge.
      for (const number of [1, 2]) {
        await phone.nudge(`Black stone ${number}`, -125);
        await visitor.see("Your turn");
        await visitor.see(`Black, stones left: ${3 - number}`);
        await visitor.flick((await visitor.nodes()).find(({ label }) => label.startsWith(`White stone ${number}`)), 0, 24);
        await expect(phone.text(`Turn ${2 * number + 1} of 100`)).toBeVisible();
        await visitor.expectBoardDrawn("room");
      }
      await phone.nudge("Black stone 3", -125);
      await visitor.see("You win");
    });

    test("a replay's link plays to its end", async ({ visitor, server }) => {
      await visitor.open(`${server.url}/replay${SAMPLE_REPLAY}`);
      await visitor.see("Play");
      await visitor.expectBoardDrawn("start");
      await visitor.click("Play");
      await visitor.see("Black wins · White left the game");
      await visitor.expectBoardDrawn("end");
    });
  });
}
