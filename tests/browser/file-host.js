// The web client on a host that serves files under a path, and knows nothing of the game.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { expect } from "@playwright/test";

import { Phone } from "./phone.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export async function startFileHost(folder = "/games/alkkagi/") {
  const host = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(folder.length) || "index.html";
    const file = pathname.startsWith(folder) && (await readFile(`dist/web/${name}`).catch(() => undefined));
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(file || "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return { base: `http://127.0.0.1:${host.address().port}${folder}`, stop: () => host.close().closeAllConnections() };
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
