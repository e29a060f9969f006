// How long a cheap phone on a slow network waits for the web client. `scripts/bench` runs it.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import settings from "../playwright.config.js";
import { Server } from "../tests/browser/programs.js";
import { press } from "../tests/browser/tour.js";

const NETWORK = { offline: false, latency: 170, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };
const GUESTS = 9;
const VISITS = ["A first visit, from an invite to its lobby", "A second visit, from an invite to its lobby", "A later visit, to Home"];

/**
 * Taps "Play here" in the first frame that shows it, and logs the time from the first request once a lobby
 * or Home is there. The page times itself, because the scripts that Playwright would wait with are slowed
 * too, and hold up the loading.
 */
const TIME_OPENING = `sessionStorage.start ??= performance.timeOrigin;
requestAnimationFrame(function tap() {
  if (document.readyState === "loading") requestAnimationFrame(tap);
  else document.querySelector("nav a")?.click();
});
new MutationObserver((_, observer) => {
  if (!document.querySelector("#code, #Settings")) return;
  observer.disconnect();
  setTimeout(() => {
    console.log("open after " + (performance.timeOrigin + performance.now() - sessionStorage.start));
    delete sessionStorage.start;
  });
}).observe(document, { childList: true, subtree: true })`;

const { launchOptions, ...device } = settings.use;
const browser = await chromium.launch(launchOptions);

/** Runs in a page of the server's. @returns {Promise<string>} the link of a new room for four */
function makeRoom() {
  const socket = new WebSocket(`ws://${globalThis.location.host}/ws`);
  const hello = { type: "hello", protocol: 1, secret: crypto.randomUUID().replaceAll("-", "") };
  socket.onopen = () => [hello, { type: "create", rules: "classic", players: 4, stones: 5 }].forEach((it) => socket.send(JSON.stringify(it)));
  return new Promise((done) => (socket.onmessage = ({ data }) => done(`${globalThis.location.origin}/r/${JSON.parse(data).code}`)));
}

/** @param {string} server @returns {Promise<number[]>} the seconds that each of a new guest's visits takes */
async function visit(server) {
  const [host, page] = [await browser.newPage(), await browser.newPage(device)];
  await host.goto(`${server}/privacy`);
  const invite = await host.evaluate(makeRoom);
  await host.close();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(TIME_OPENING);
  const seconds = [];
  for (const url of [invite, invite, server]) {
    const logged = page.waitForEvent("console", (message) => message.text().startsWith("open after"));
    await page.goto(url, { waitUntil: "commit" });
    seconds.push(Number((await logged).text().split(" ")[2]) / 1000);
    if (url === invite) await press(page, "Back", "Leave").then(() => sleep(2000));
  }
  await page.close();
  return seconds;
}

const server = await Server.start(mkdtempSync(`${tmpdir()}/alkkagi-`));
try {
  const guests = /** @type {number[][]} */ ([]);
  while (guests.length < GUESTS) guests.push(await visit(server.url));
  VISITS.forEach((name, kind) => {
    const median = guests.map((seconds) => seconds[kind]).sort((a, b) => a - b)[GUESTS >> 1];
    console.log(`${name.padEnd(46)}${median.toFixed(2)} s`);
  });
} finally {
  await browser.close();
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
