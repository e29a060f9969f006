// The real Android library, built with no server, against Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";

import { chromium, expect as expectSoon } from "@playwright/test";

import settings from "../../playwright.config.js";
import { openPhone, share, startFileHost } from "../browser/file-host.js";
import { Network, WIFI } from "../browser/network.js";
import { centreOf, THREE_STONES } from "../browser/phone.js";
import { Phone, until, UP } from "./phone.js";

const SEND = "Send your move";
/** Pulls, in dp down the screen: one that barely moves a stone, and one that throws it off behind. */
const [NUDGE, THROW] = [14, -150];

const expect = expectSoon.configure({ timeout: 30_000 });
const folder = mkdtempSync(`${tmpdir()}/android-`);
after(() => rmSync(folder, { recursive: true }));

async function flickOnAndroid(phone, pull) {
  await phone.see("Your turn");
  await phone.rest();
  await phone.touch(UP, await phone.pull((await phone.stones("Black"))[0], 0, pull));
}

async function flickInBrowser(phone, pull) {
  await expect(phone.status).toHaveText("Your turn");
  await phone.ready();
  await phone.flick(await centreOf(phone.picture("White stone").first()), 0, pull);
}

/** Plays until there is a move to send. */
async function takeMove(phone, labels, flick) {
  for (;;) {
    const next = await until(() => "something to do", async () => (await labels()).find((it) => [SEND, "Next game", "Your turn"].includes(it)));
    if (next === SEND) return;
    await (next === "Your turn" ? flick() : phone.tap(next));
    await until(() => `the end of ${next}`, async () => !(await labels()).includes(next));
  }
}

/** Runs in the page. */
function paste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}

test("with no server, it hosts a game that a browser joins by its QR code, through being hidden and killed", async (context) => {
  const network = await Network.open(folder);
  const host = new Phone(`${folder}/host`, {}, network.host.prefix);
  context.after(() => Promise.all([host.kill(), network.close()]));
  await host.launch();
  await host.tap("Skip", "Friends", "Nearby", "Classic", ...THREE_STONES, "Rows");
  assert.deepEqual(network.listening(), []);
  await host.tap("Create room");
  await host.see(`${WIFI}:2580`);
  await host.rest();
  await host.frame("nearby");
  const link = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "dist/android-frames/nearby.png"], { encoding: "utf8" }).trim();
  assert.deepEqual(network.listening(), [`${WIFI}:2580`]);

  const guest = await network.visit(link);
  const interruptions = [[() => host.do("leave"), () => host.do("return")], [() => host.kill(), () => host.launch()]];
  for (const [index, [vanish, comeBack]] of interruptions.entries()) {
    await flickOnAndroid(host, THROW);
    await expect(guest.status).toHaveText("Your turn");
    await vanish();
    await expect(guest.status).toHaveText(/^Waiting for \w+ \w+ \d+…$/);
    assert.deepEqual(network.listening(), []);
    await comeBack();
    await host.see(`Turn ${2 * index + 2} of 100`);
    await flickInBrowser(guest, NUDGE);
  }
  await flickOnAndroid(host, THROW);
  await expect(guest.text("You win")).toBeVisible();

  await host.tap("Leave", "Close the room");
  await expect(guest.text("The room has closed")).toBeVisible();
  await until(() => "the port to close", () => network.listening().length === 0);
  assert.deepEqual(guest.errors, []);
});

test("with no server, it plays a match by link to its end against a browser on a plain file host", async (context) => {
  const { launchOptions, viewport, hasTouch, isMobile, locale } = settings.use;
  const [site, browser, black] = [await startFileHost(), await chromium.launch(launchOptions), new Phone(`${folder}/black`)];
  context.after(() => Promise.all([site.stop(), browser.close(), black.kill()]));
  const white = await openPhone(browser, site.base, { viewport, hasTouch, isMobile, locale, reducedMotion: "reduce" });
  await black.launch();
  await black.tap("Skip", "Friends", "By link", "Other board", ...THREE_STONES, "Rows", "Match", "Start");

  // Black throws a stone away each turn, and so has lost both games after six.
  for (let turn = 1; turn <= 6; turn += 1) {
    await takeMove(black, async () => (await black.nodes()).map(({ label }) => label), () => flickOnAndroid(black, THROW));
    await white.page.evaluate(paste, await black.share(SEND));
    if (turn === 1) await white.tap("Play as White");
    if (turn === 6) break;
    await takeMove(white, () => white.page.locator("#mirror > *").allTextContents(), () => flickInBrowser(white, NUDGE));
    await black.do("deliver", { shared: `[Jun] your go ${await share(white, SEND)} 😀` });
  }
  await expect(white.text("You win")).toBeVisible();
  assert.deepEqual(white.errors, []);
});

test("a move and progress arrive by intent, and a share sheet that is closed sends nothing", async (context) => {
  const [old, fresh] = ["old", "fresh"].map((name) => new Phone(`${folder}/${name}`));
  context.after(() => Promise.all([old.kill(), fresh.kill()]));
  const linkIn = (message) => /alkkagi:\/\/\S+/.exec(message)[0];
  await old.launch();
  await old.tap("Skip", "Friends", "By link", "Other board", "Classic", "Options", "Rows", "Start");
  await flickOnAndroid(old, NUDGE);
  await old.share(SEND, { isClosed: true });
  await old.rest();
  assert.ok((await old.nodes()).every(({ id }) => id !== "toast"));
  const move = linkIn(await old.share(SEND));
  await old.see("Send it again");

  await fresh.launch({ link: move.replace("alkkagi://", "https://alkkagi.example/") });
  await fresh.tap("Play as White");
  await fresh.see("Your turn");

  for (let screen = 0; screen < 5 && !(await old.nodes()).some(({ label }) => label === "Settings"); screen += 1) {
    await old.do("back");
    await old.rest();
  }
  await old.tap("Settings", "Move to a new phone");
  await fresh.do("deliver", { link: linkIn(await old.share()) });
  await fresh.tap("Bring it over");
  await fresh.see("Your progress is here");
});
