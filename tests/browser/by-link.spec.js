import { expect } from "@playwright/test";

import { openPhone, share, test } from "./file-host.js";
import { SAMPLE_REPLAY } from "./phone.js";

const SEND = "Send your move";

test.use({ reducedMotion: "reduce" });

async function makeFirstMove(browser, site) {
  const black = await openPhone(browser, site);
  await black.tap("Friends", "By link", "New game");
  await black.nudge("Black stone 1");
  return black;
}

async function progressLink(browser, site) {
  const old = await openPhone(browser, site);
  await old.tap("Settings", "Move to a new phone");
  return share(old, "Share");
}

test("two browsers exchange moves by link on a plain file host, and each address keeps the game as it stands", async ({ browser, site }) => {
  const black = await makeFirstMove(browser, site);
  const first = await share(black, SEND);
  expect(first.startsWith(`${site}#play=`)).toBe(true);
  await expect(black.page).toHaveURL(first);

  const white = await openPhone(browser, first);
  await expect(white.page).toHaveURL(first);
  await white.tap("Play as White");
  await white.nudge("White stone 1");
  const second = await share(white, SEND);
  await expect(white.page).toHaveURL(second);
  // Only the part after the `#` differs, so this loads no new page.
  await black.page.goto(second);
  await expect(black.text("Turn 3 of 100")).toBeVisible();
  await black.page.evaluate(() => navigator.serviceWorker.ready);
  await black.page.context().setOffline(true);
  await black.page.reload();
  await expect(black.status).toHaveText("Your turn");
  await expect(black.page).toHaveURL(second);
  expect([...black.errors, ...white.errors]).toEqual([]);
});

test("a move is sent only when the share sheet says so", async ({ browser, site }) => {
  const black = await makeFirstMove(browser, site);
  const refuse = (name) => {
    globalThis.refusals = 0;
    navigator.share = () => Promise.reject(new DOMException("", name)).finally(() => (globalThis.refusals += 1));
  };
  await black.page.evaluate(refuse, "AbortError");
  await black.tap(SEND, SEND);
  await expect.poll(() => black.page.evaluate(() => globalThis.refusals)).toBe(2);
  await expect(black.page.locator("#toast")).toHaveCount(0);

  await black.page.evaluate(() => (navigator.share = () => new Promise((sent) => (globalThis.confirmSheet = sent))));
  await black.tap(SEND);
  await expect(black.button(SEND)).toBeVisible();
  await black.page.evaluate(() => globalThis.confirmSheet());
  await expect(black.button("Send it again")).toBeVisible();

  await black.page.context().grantPermissions(["clipboard-read"]);
  await black.page.evaluate(refuse, "NotAllowedError");
  await black.tap("Send it again");
  await expect(black.text("Copied. Paste it into your chat.")).toBeVisible();
  expect(await black.page.evaluate(() => navigator.clipboard.readText())).toContain(black.page.url());
});

test("progress leaves the address, and Back does not bring it there again", async ({ browser, site }) => {
  const phone = await openPhone(browser, await progressLink(browser, site));
  await expect(phone.page).toHaveURL(site);
  await phone.tap("Not now");
  await phone.tap("Settings");
  await phone.page.evaluate(() => history.back());
  await expect(phone.button("Friends")).toBeVisible();
  await expect(phone.page).toHaveURL(site);
});

test("a phone is offered the app before a move or progress is taken in", async ({ browser, site }) => {
  const [move, progress] = [await share(await makeFirstMove(browser, site), SEND), await progressLink(browser, site)];
  const inApp = (link) => link.replace(/.*#(\w+)=/, "alkkagi://$1#");
  const page = await browser.newPage({ userAgent: "Mozilla/5.0 (Linux; Android 14; wv) Chrome/120.0 Mobile KAKAOTALK 10.4.5" });
  const [link, stay] = [(name) => page.getByRole("link", { name }), page.getByRole("button", { name: "Play here" })];

  await page.goto(progress, { waitUntil: "networkidle" });
  await expect(link("Open in app")).toHaveAttribute("href", inApp(progress));
  await expect(link("Open in your browser")).toHaveAttribute("href", `kakaotalk://web/openExternal?url=${encodeURIComponent(progress)}`);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.screenshot({ path: test.info().outputPath("offer.png") });
  await stay.tap();
  await page.getByRole("button", { name: "Not now" }).tap();
  await expect.poll(() => page.evaluate(() => history.state)).toBe("outer");

  // This one arrives in a page that is already running.
  await page.goto(move);
  await expect(link("Open in app")).toHaveAttribute("href", inApp(move));
  await stay.tap();
  await page.getByRole("button", { name: "Play as White" }).tap();
  await expect(page.locator("#status")).toHaveText("Your turn");
  await page.reload();
  await expect(page.locator("#status")).toHaveText("Your turn");
  await expect(stay).toBeHidden();
  await page.close();
});

test("replays and shots are shared and opened there too, and stay in the address until they are closed", async ({ browser, site }) => {
  const replay = `${site}#replay=${SAMPLE_REPLAY.slice(1)}`;
  const phone = await openPhone(browser, replay);
  expect(await share(phone, "Share")).toBe(replay);
  await phone.tap("Next");
  await expect(phone.page).toHaveURL(replay);
  const shot = await share(phone, "Share this shot");
  expect(shot.startsWith(`${site}#shot=`)).toBe(true);
  await phone.page.evaluate(() => history.back());
  await expect(phone.button("Friends")).toBeVisible();
  await expect(phone.page).toHaveURL(site);

  const friend = await openPhone(browser, shot);
  await friend.page.locator("#Try").tap();
  await expect(friend.page.locator("#Try")).toHaveCount(0);
  await friend.page.reload();
  await friend.ready();
  await expect(friend.page.locator("#Try")).toHaveCount(0);
  await expect(friend.page).toHaveURL(shot);
});

test("a reload shows the game in the address, though another tab has saved its screens since", async ({ browser, site }) => {
  const phone = await openPhone(browser, `${site}#replay=${SAMPLE_REPLAY.slice(1)}`);
  await phone.page.addInitScript(() => localStorage.removeItem("alkkagi/route.json"));
  await phone.page.reload();
  await expect(phone.button("Next")).toBeVisible();
});
