import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { expect, test } from "@playwright/test";

import { Phone } from "./phone.js";

const FOLDER = "/games/alkkagi/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

test.use({ reducedMotion: "reduce" });

/** Serves `dist/web` under a path, and knows nothing of the game. */
async function startFileHost() {
  const host = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const file = pathname.startsWith(FOLDER) && (await readFile(`dist/web/${name}`).catch(() => undefined));
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(file || "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return host;
}

async function openPhone(browser, url) {
  const page = await (await browser.newContext()).newPage();
  await page.addInitScript(() => (navigator.share = async ({ text }) => void (globalThis.shared = text)));
  return Phone.open(page, url);
}

async function sendMove(phone) {
  await phone.tap("Send your move");
  await expect(phone.button("Send it again")).toBeVisible();
  return (await phone.page.evaluate(() => globalThis.shared)).split(" ").at(-1);
}

test("two browsers exchange moves by link on a plain file host, under a path", async ({ browser }) => {
  const host = await startFileHost();
  try {
    const base = `http://127.0.0.1:${host.address().port}${FOLDER}`;
    const black = await openPhone(browser, base);
    await black.tap("By link", "New match");
    await black.nudge("Black stone 1");
    const first = await sendMove(black);
    expect(first.startsWith(`${base}#play=`)).toBe(true);

    const white = await openPhone(browser, first);
    await white.nudge("White stone 1");
    // Only the part after the `#` differs, so this loads no new page.
    await black.page.goto(await sendMove(white));
    await expect(black.text("Turn 3 of 100")).toBeVisible();
    await black.page.reload();
    await expect(black.button("Your move")).toBeVisible();
    expect([...black.errors, ...white.errors]).toEqual([]);
  } finally {
    host.close();
    host.closeAllConnections();
  }
});
