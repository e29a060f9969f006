// The web client on a host that serves files under a path, and knows nothing of the game.

import { once } from "node:events";
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { test as base, expect } from "@playwright/test";

import { Phone } from "./phone.js";

export const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

/**
 * Each of `folders` has a copy of the game. `habits` may have the host's own `types`, the `file` that it
 * serves for a path in place of the usual one, and where it will `redirect` a path.
 */
export async function startFileHost(folders = ["/games/alkkagi/"], habits = {}) {
  const { types = TYPES, file = (_, usual) => usual, redirect = () => undefined } = habits;
  const host = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    if (redirect(pathname)) return response.writeHead(308, { location: redirect(pathname) }).end();
    const folder = folders.find((folder) => pathname.startsWith(folder));
    const usual = folder && (pathname.slice(folder.length) || "index.html");
    const name = file(pathname, statSync(`dist/web/${usual}`, { throwIfNoEntry: false })?.isFile() ? usual : undefined);
    if (!name) return response.writeHead(404).end();
    if (types[extname(name)]) response.setHeader("content-type", types[extname(name)]);
    response.end(await readFile(`dist/web/${name}`));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return { base: `http://127.0.0.1:${host.address().port}${folders[0]}`, stop: () => host.close().closeAllConnections() };
}

/** A phone whose share sheet keeps what it is given. */
export async function openPhone(browser, url, device) {
  const page = await (await browser.newContext(device)).newPage();
  await page.addInitScript(() => (navigator.share = async ({ text }) => void (globalThis.shared = text)));
  return Phone.open(page, url);
}

/** Presses the button, and returns the link that it has shared. */
export async function share(phone, button) {
  await phone.page.evaluate(() => delete globalThis.shared);
  await phone.tap(button);
  const shared = () => phone.page.evaluate(() => globalThis.shared);
  await expect.poll(shared).toBeTruthy();
  return (await shared()).split(" ").at(-1);
}

/** `site` is the address of the first folder. */
export const test = base.extend({
  host: [{}, { option: true }],
  site: async ({ host }, use) => {
    const { base, stop } = await startFileHost(host.folders, host);
    await use(base);
    stop();
  },
});
