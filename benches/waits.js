// node benches/waits.js FILE [PART]: everything that a player waits for, in the lab, the native app and Chromium.
// FILE is what `benches/waits.rs` wrote. `scripts/bench` runs both.
/* global document, requestAnimationFrame, MutationObserver -- some functions run in the page */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import settings from "../playwright.config.js";
import { Desktop, MIDDLE } from "../tests/browser/desktop.js";
import { Phone } from "../tests/browser/phone.js";
import { Server, stop } from "../tests/browser/programs.js";
import { press } from "../tests/browser/tour.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ job: string, canBeShared: boolean, lab: number, native: number }} Sample */

/** @type {{ jobs: [string, Sample[]][], links: Record<string, string>, saves: Record<string, unknown> }} */
const { jobs, links, saves } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const TEN_YEARS = Object.fromEntries(Object.entries(saves).map(([name, save]) => [name, JSON.stringify(save)]));
const SLOWING = 4;
const ROUNDS = 9;

const { launchOptions, ...device } = settings.use;
const server = await Server.start(mkdtempSync(`${tmpdir()}/alkkagi-`));
const browser = await chromium.launch(launchOptions);

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
/** @param {string} what @param {(string | number)[]} figures */
const row = (what, ...figures) => console.log(what.padEnd(44) + figures.map((it) => (typeof it === "number" ? it.toFixed(3) : it).padStart(12)).join(""));

/** @template T @param {() => Promise<T>} measure */
async function repeated(measure) {
  const results = [];
  while (results.length < ROUNDS) results.push(await measure());
  return results;
}

/** @param {number} rate @param {Record<string, string>} [files] */
async function openPhone(rate, files = {}) {
  const page = await browser.newPage(device);
  await page.addInitScript((files) => Object.entries(files).forEach(([name, text]) => (localStorage[`alkkagi/${name}`] ??= text)), files);
  const phone = await Phone.open(page, server.url);
  await sleep(2000);
  await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate });
  return phone;
}

/** Gives jobs to the client's own `web/jobs.js`, with no game drawing beside it. */
async function thinking() {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const folder = /static\/\d+/.exec(readFileSync("dist/web/index.html", "utf8"))?.[0];
  const body = execFileSync("esbuild", ["web/jobs.js", "--bundle", "--format=iife", "--global-name=jobs"]);
  await page.route("**/bench", (route) => route.fulfill({ contentType: "text/html", body: `<script src="${folder}/jobs.js"></script>` }));
  await page.route("**/jobs.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
  await page.goto(`${server.url}/bench`);
  /** @param {string} job @param {boolean} canBeShared @returns {Promise<number>} */
  const time = (job, canBeShared) =>
    page.evaluate(`(async () => {
      const [start, number] = [performance.now(), jobs.postJob(${JSON.stringify(job)}, ${canBeShared})];
      while (!jobs.answerTo(number)) await new Promise((over) => setTimeout(over, 1));
      return (performance.now() - start) / 1000;
    })()`);

  row("Thought, median seconds", "lab", "native", "one worker", "÷ lab", "all workers", `× ${SLOWING}, worst`);
  for (const [name, samples] of jobs) {
    const [one, all] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (const { job, canBeShared } of samples) {
      one.push(await time(job, false));
      all.push(canBeShared ? await time(job, true) : one[one.length - 1]);
    }
    const [lab, native] = [samples.map((it) => it.lab), samples.map((it) => it.native)];
    row(name, median(lab), median(native), median(one), median(one.map((it, at) => it / lab[at])), median(all), SLOWING * Math.max(...all));
  }

  // The last column allows for this being near 1.
  const { job } = jobs[0][1][0];
  const before = await time(job, false);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWING });
  row("Chromium's throttle slows a worker by", (await time(job, false)) / before);
  await page.close();
}

/**
 * Seconds from `act` until `isDone`, timed inside the page. Both are JavaScript.
 * @param {Page} page @param {string} act @param {string} isDone
 * @returns {Promise<number>}
 */
const until = (page, act, isDone) =>
  page.evaluate(`new Promise((done) => {
    const [start, $] = [performance.now(), (id) => document.getElementById(id)];
    ${act};
    const look = setInterval(() => (${isDone}) && done((performance.now() - start) / 1000, clearInterval(look)), 4);
  })`);

async function atTheBoard() {
  row("At eight a side, median seconds", "full speed", "slowed");
  /** @type {Record<string, number[]>} */
  const figures = {};
  for (const rate of [1, SLOWING]) {
    for (const level of ["easy", "master"]) {
      const rounds = await repeated(async () => {
        const { page } = await openPhone(rate, { "settings.json": `{"version":1,"data":{"stones":8,"level":"${level}","has_flicked":true}}` });
        // A stone of the front row, at 15%.
        await press(page, "Play(Computer)", "Start", ...Array(5).fill("unseen-NextStone"), ...Array(8).fill("unseen-Softer"));
        await page.evaluate("{ const request = requestAnimationFrame; requestAnimationFrame = (frame) => request((now) => { frame(now); window.drawnAt = performance.now(); }); }");
        const turn = await until(page, "$('unseen-Flick').click()", "performance.now() > start + 500 && $('status').textContent === 'Your turn'");
        await sleep(2000);
        const hint = await until(page, "$('Hint').click()", "$('hint')");
        await sleep(1000);
        // The map is whole once the page has stopped drawing.
        await until(page, "$('Map').click(); window.askedAt = start", "drawnAt > start && performance.now() > drawnAt + 1000");
        const map = Number(await page.evaluate("drawnAt - askedAt")) / 1000;
        await page.close();
        return [turn, hint, map];
      });
      const names = [`A gentle flick to the next turn, ${level}`, ...(level === "easy" ? ["A hint, from the tap", "The map, from the tap"] : [])];
      names.forEach((name, at) => (figures[name] ??= []).push(median(rounds.map((round) => round[at]))));
    }
  }
  for (const [name, both] of Object.entries(figures)) row(name, ...both);
}

/** From the start of the program to its first picture. @param {Record<string, string>} files @param {string[]} args */
async function nativeStart(files, args) {
  const desktop = await Desktop.open(mkdtempSync(`${server.folder}/desktop-`), { files, args });
  const column = ["-silent", "-window", "root", "-crop", `1x700+${MIDDLE}+0`, "-format", "%k", "info:"];
  const seconds = await repeated(async () => {
    await stop(desktop.game);
    const start = performance.now();
    desktop.launch();
    while (Number(execFileSync("import", column, { env: desktop.env })) < 20) await sleep(5);
    return (performance.now() - start) / 1000;
  });
  await desktop.close();
  return median(seconds);
}

/** From the wasm's `main` to the first button, since the download is `visits.js`'s to time. @param {Record<string, string>} files */
async function webStart(files) {
  const { page } = await openPhone(SLOWING, files);
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    let start = 0;
    Object.assign(WebAssembly, { instantiate: (/** @type {[WebAssembly.Module]} */ ...given) => instantiate(...given).finally(() => (start ||= performance.now())) });
    new MutationObserver((_, observer) => {
      if (!document.getElementById("Settings")) return;
      observer.disconnect();
      requestAnimationFrame(() => console.log(`started ${(performance.now() - start) / 1000}`));
    }).observe(document, { childList: true, subtree: true });
  });
  const seconds = await repeated(async () => {
    const [message] = await Promise.all([page.waitForEvent("console", (it) => it.text().startsWith("started")), page.reload()]);
    await sleep(1000);
    return Number(message.text().split(" ")[1]);
  });
  await page.close();
  return median(seconds);
}

/** @param {string} link */
async function webLink(link) {
  const { page } = await openPhone(SLOWING);
  const seconds = await until(page, `location.hash = ${JSON.stringify(link.slice(link.indexOf("#")))}`, "!document.querySelector('#Learn:enabled')");
  if (await page.getByText(/^(Could not|Cannot) /).count()) throw new Error(`${link} was refused`);
  await page.close();
  return seconds;
}

async function opening() {
  row("Opening, median seconds", "native", "slowed");
  row("Start to first touch", await nativeStart({}, []), await webStart({}));
  row("The same with ten years of saves", await nativeStart(TEN_YEARS, []), await webStart(TEN_YEARS));
  for (const [kind, link] of Object.entries(links)) {
    row(`The longest ${kind} link, of ${link.length} characters`, await nativeStart({}, [`${server.url}/${link.slice(link.indexOf("#"))}`]), median(await repeated(() => webLink(link))));
  }
}

try {
  for (const [name, part] of Object.entries({ thinking, atTheBoard, opening })) if ((process.argv[3] ?? name) === name) await part();
} finally {
  await browser.close();
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
