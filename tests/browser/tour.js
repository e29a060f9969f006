// A way round the app by its buttons' ids, which are the same in any language.

/**
 * Presses as a screen reader does, so the buttons need not be in view.
 * @param {import("@playwright/test").Page} page
 * @param {string[]} ids
 */
export async function press(page, ...ids) {
  for (const id of ids) {
    await page.locator(`[id="${id}"]:enabled`).dispatchEvent("click");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

/** A tour that starts and ends at Home. Each step ends on another screen. */
export const TOUR = [
  ["Settings"], ["Name"], ["Back", "Server"], ["Back", "Transfer"], ["Back", "Back", "Friends"], ["Join"], ["Back", "QuickMatch"],
  ["Back", "Friends", "Play(Online)"], ["Back", "Back", "Learn"], ["Help"], ["Back", "Replays"], ["Back", "Drills"], ["Start(0)"],
  ["Back", "Back", "Back", "Today"], ["PastDays"], ["Back", "Back", "Ranks"], ["Back", "Play(Computer)"], ["Start"],
  ["Hint", "Map"], ["Pause"], ["Home"],
];
