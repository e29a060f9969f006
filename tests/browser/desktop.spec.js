import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { ScreenReader } from "./atspi.js";
import { Desktop, MIDDLE, NEW_ROOM, ONE_DEVICE } from "./desktop.js";
import { test as base } from "./phone.js";
import { program } from "./programs.js";
import { startTlsProxy } from "./tls.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  openDesktop: async ({}, use) => {
    const opened = [];
    await use(async (options) => {
      opened.push(await Desktop.open(test.info().outputPath(`desktop-${opened.length}`), options));
      return opened.at(-1);
    });
    for (const desktop of opened) await desktop.close();
    expect(opened.map((desktop) => desktop.output).join("")).toBe("");
  },
});

test.skip(process.platform !== "linux", "Xvfb is for Linux");

test("the desktop window plays a flick with the mouse, in silence with no sound card", async ({ openDesktop }) => {
  const desktop = await openDesktop({ files: { "settings.json": '{"version":2,"data":{"has_flicked":true,"people":{}}}' } });
  const turns = () => desktop.saved("game")?.series.game.turns;
  await desktop.playFriend(ONE_DEVICE, turns);
  desktop.xdotool("mousemove", 1000, 350, "click", 1);
  await expect.poll(turns).toEqual([]);
  await expect.poll(() => desktop.middleStones()).toHaveLength(2);
  const black = desktop.middleStones()[1];

  // Trying to leave the window with the button down, which must not fire.
  desktop.xdotool("mousemove", MIDDLE, black, "mousedown", 1, "sleep", 0.3, "mousemove", 700, 900, "sleep", 0.3);
  desktop.xdotool("mousemove", 600, 690, "sleep", 0.3);
  expect(turns()).toEqual([]);
  desktop.xdotool("mousemove", MIDDLE, 900, "sleep", 0.3, "mouseup", 1);
  await expect.poll(turns).toMatchObject([{ flick: { stone: 2, angle: Math.PI / 2 } }]);
  await expect.poll(() => desktop.middleStones().filter((y) => y > 350)).toEqual([]);
});

test("the desktop game opens the sound card for a sound, and closes it after a silence", { tag: "@long" }, async ({ openDesktop }) => {
  // The card is a pipe, which is read at about the pace of a real one.
  const [card, settings] = ["card", "alsa.conf"].map((name) => test.info().outputPath(name));
  spawnSync("mkfifo", [card]);
  writeFileSync(settings, `pcm.default { type file; slave.pcm { type null }; file "${card}"; format raw }`);
  const desktop = await openDesktop({ env: { ALSA_CONFIG_PATH: settings } });
  await desktop.drawn();
  await sleep(400);
  // Each press of a button clicks.
  for (const keys of [["Tab", "Return"], ["Return"]]) {
    desktop.xdotool("key", ...keys);
    let isHeard = false;
    // The loop ends when the game closes the card.
    for await (const bytes of createReadStream(card, { highWaterMark: 16_384 })) {
      isHeard ||= bytes.some(Boolean);
      await sleep(40);
    }
    expect(isHeard).toBe(true);
  }
});

test("the desktop game plays against a browser", async ({ phone, openDesktop, server }) => {
  const link = await phone.host();
  const desktop = await openDesktop({ args: [link], env: { ALKKAGI_SERVER: server.url } });
  await phone.nudge("Black stone 1", 90);
  await expect(phone.text("White, stones left: 4")).toBeVisible();
  await expect(phone.status).toHaveText("White’s turn");
  // A pull that starts before the stones stop on that screen does nothing.
  await expect(async () => {
    desktop.flick(desktop.middleStones()[1], 130);
    await expect(phone.text("Black, stones left: 4")).toBeVisible({ timeout: 5000 });
  }).toPass();
  await expect(phone.status).toHaveText("Your turn");
});

test("the desktop game speaks wss, and only to a certificate that it trusts", async ({ openDesktop, server }) => {
  const { proxy, url, authority } = await startTlsProxy(server.folder, server.port);
  const [distrustful, refusal] = [await openDesktop({ env: { ALKKAGI_SERVER: url } }), once(proxy, "tlsClientError")];
  await distrustful.playFriend(NEW_ROOM, () => distrustful.saved("servers"));
  expect((await refusal)[0].code).toContain("UNKNOWN_CA");

  const trusting = await openDesktop({ env: { ALKKAGI_SERVER: url, ALKKAGI_CA_FILE: authority } });
  await trusting.playFriend(NEW_ROOM, () => trusting.saved("servers"));
  await expect.poll(() => trusting.saved("servers")?.seat?.room.server).toBe(url);
  expect(distrustful.saved("servers").seat).toBeNull();
});

test("with no display the game says so in one sentence", () => {
  for (const display of [{}, { DISPLAY: "none" }]) {
    const { status, stderr } = spawnSync(program("alkkagi"), { env: display, encoding: "utf8" });
    expect(stderr).toMatch(/^Alkkagi found no display[^.\n]*\.\n$/);
    expect(status).toBe(1);
  }
});

test("a screen reader reads the desktop game over AT-SPI, is offered no server that is not there, and flicks", async ({ openDesktop }) => {
  const reader = await ScreenReader.start();
  try {
    await openDesktop({ env: { ...reader.env, ALKKAGI_SERVER: "" } });
    const names = () => reader.nodes().map(({ name }) => name).join("\n");
    const steps = [["Friends", "Two on one device"], ["Two on one device", "Start"], ["Start", "Next stone"], ["Next stone", "full on"], ["Flick", "Black flicked."]];
    for (const [button, heard] of steps) {
      // A new screen ignores presses at first.
      await expect(async () => {
        if (!names().includes(heard)) reader.nodes().find(({ name }) => name === button).press();
        await expect.poll(names, { timeout: 2500 }).toContain(heard);
      }).toPass({ timeout: 40_000 });
      if (button === "Friends") {
        await expect.poll(names).toContain("Paste a link");
        expect(names()).not.toContain("Quick match");
      }
    }
  } finally {
    await reader.stop();
  }
});
