// A player with a phone: reads the mirror, and touches the screen with real touch events.

import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";

import { expectBoardDrawn, findLandmarks } from "./pixels.js";
import { Server } from "./programs.js";

/** What follows `/replay` in a link. */
export const SAMPLE_REPLAY = new URL(readFileSync("tests/samples/replays/1.txt", "utf8")).hash;

/** The taps on the set-up page that make a short game. */
export const THREE_STONES = ["Options", "Fewer stones", "Fewer stones"];

export class Phone {
  /** Unless `isNew`, the game opens as if used before: with no guided flicks, and with people playing one game from the rows. */
  static async open(page, url, { isNew = false } = {}) {
    if (!isNew) await page.addInitScript(storeSettings);
    const phone = new Phone();
    phone.page = page;
    phone.errors = [];
    page.on("pageerror", (error) => phone.errors.push(error));
    page.on("console", (message) => /panic|Missed function/i.test(message.text()) && phone.errors.push(message.text()));
    phone.devtools = await page.context().newCDPSession(page);
    await page.goto(url);
    if (page.url().includes("/r/")) await page.getByRole("link", { name: "Play here" }).click();
    await phone.ready();
    return phone;
  }

  get status() {
    return this.page.locator("#status");
  }

  text(text) {
    return this.page.getByText(text, { exact: true });
  }

  picture(name) {
    return this.page.getByRole("img", { name });
  }

  button(name) {
    return this.page.locator("button").and(this.text(name));
  }

  async tap(...names) {
    for (const name of names) await this.button(name).tap();
  }

  /** Waits until a new screen has stopped ignoring presses, as `tap` does by itself. */
  async ready() {
    await this.page.locator("#mirror > button:enabled").first().waitFor();
  }

  async centre(name) {
    return centreOf(this.picture(name));
  }

  /** `touchEnd` lists the fingers to lift, or none for all. The others list every finger that is down. */
  async touch(type, ...touchPoints) {
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async pull(from, x, y) {
    const to = { id: 1, x: from.x + x, y: from.y + y };
    await this.touch("touchStart", { id: 1, ...from });
    await this.touch("touchMove", to);
    return to;
  }

  async flick(from, x, y) {
    await this.pull(from, x, y);
    await this.touch("touchEnd");
  }

  /** Waits for the turn, and flicks straight ahead. */
  async nudge(stone, pull = 14) {
    await expect(this.status).toHaveText("Your turn");
    await this.flick(await this.centre(stone), 0, pull);
  }

  /** Makes a room, and returns its link. */
  async host(...choices) {
    await this.tap("Friends", "Invite friends · online", ...choices, "Create room");
    return this.page.getByRole("note").textContent();
  }

  /** Flicks at the nearest rival stone. */
  async attack(own, rival, pull = 80) {
    const places = async (side) => Promise.all((await this.picture(`${side} stone`).all()).map(centreOf));
    const { from, x, y } = pullAtNearest(await places(own), await places(rival), pull);
    await this.flick(from, x, y);
  }

  async expectBoardDrawn(timeout) {
    await expectBoardDrawn(async () => [await this.page.screenshot(), await this.page.evaluate(findLandmarks)], timeout);
  }

  async stones() {
    const stones = await this.picture(" stone ").all();
    return Promise.all(stones.map(async (stone) => [await stone.getAttribute("id"), await stone.boundingBox()]));
  }

  async setHidden(hidden) {
    await this.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}

/** Runs in the page. */
function storeSettings() {
  if (location.protocol === "about:") return;
  localStorage["alkkagi/settings.json"] ??= '{"version":2,"data":{"people":{}}}';
}

/** The pull of that length which aims along the shortest line from a striker to a target. */
export function pullAtNearest(strikers, targets, length) {
  const lines = strikers.flatMap((from) => targets.map((to) => ({ from, x: from.x - to.x, y: from.y - to.y })));
  const [{ from, x, y }] = lines.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  return { from, x: (x / Math.hypot(x, y)) * length, y: (y / Math.hypot(x, y)) * length };
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = await Server.start(base.info().outputPath("server"));
    await use(server);
    await server.stop();
  },
  phone: async ({ page, server }, use) => {
    const phone = await Phone.open(page, server.url);
    await use(phone);
    expect(phone.errors).toEqual([]);
  },
  /** Other people's phones, each with its own storage unless it is given a context. */
  friends: async ({ browser, server }, use) => {
    const phones = [];
    async function join(link, context) {
      phones.push(await Phone.open(await (context ?? (await browser.newContext())).newPage(), link));
      return phones.at(-1);
    }
    await use({ join, open: () => join(server.url) });
    expect(phones.flatMap((phone) => phone.errors)).toEqual([]);
    for (const { page } of phones) await page.close();
  },
});
