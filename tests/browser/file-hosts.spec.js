// The web client on file hosts as they come, and beside other apps on one origin.

import { expect } from "@playwright/test";

import { openPhone, share, test, TYPES } from "./file-host.js";
import { Phone, SAMPLE_REPLAY } from "./phone.js";

const FOLDER = "/games/alkkagi/";
const BARE = FOLDER.slice(0, -1);
const REPLAY = `#replay=${SAMPLE_REPLAY.slice(1)}`;

test.use({ reducedMotion: "reduce" });

/** Runs in the page. */
const hasWorker = async (scope) => (await navigator.serviceWorker.getRegistrations()).some((it) => it.scope === scope && it.active?.state === "activated");

/** Each has the path that is opened, and the one that links then lead to. */
const HOSTS = {
  "gives code the wrong type": [FOLDER, FOLDER, { types: { ...TYPES, ".js": "application/octet-stream", ".wasm": "text/plain" } }],
  "gives code no type": [FOLDER, FOLDER, { types: { ".html": "text/html", ".css": "text/css" } }],
  "has no page for a folder": [`${FOLDER}index.html`, `${FOLDER}index.html`, { file: (path, usual) => !path.endsWith("/") && usual }],
  "drops index.html from an address": [`${FOLDER}index.html`, FOLDER, { redirect: (path) => path.endsWith("/index.html") && FOLDER }],
  "drops a folder's slash": [FOLDER, FOLDER, { redirect: (path) => path === FOLDER && BARE, file: (path, usual) => (path === BARE ? "index.html" : usual) }],
  "answers every unknown path with the page": [`${FOLDER}no/such/page`, FOLDER, { file: (_, usual) => usual ?? "index.html" }],
};

for (const [habit, [opened, linked, host]] of Object.entries(HOSTS)) {
  test.describe(() => {
    test.use({ host });

    test(`a link opens, is shared and outlasts a reload on a host that ${habit}`, async ({ browser, site }) => {
      const { origin } = new URL(site);
      const phone = await openPhone(browser, origin + opened + REPLAY);
      expect(await share(phone, "Share")).toBe(origin + linked + REPLAY);
      // A browser takes a service worker only with the right type.
      if (!host.types) await expect.poll(() => phone.page.evaluate(hasWorker, site)).toBe(true);
      await phone.page.reload();
      await phone.tap("Back", "Play the computer", "Start");
      await phone.expectBoardDrawn();
      await phone.page.close();
    });
  });
}

test("a chat finds a title and a picture in the page itself", async ({ request, site }) => {
  const page = await (await request.get(site)).text();
  const tag = (name) => new RegExp(`property="og:${name}" content="([^"]+)"`).exec(page)[1];
  expect(tag("title")).toContain("Alkkagi");
  expect((await request.get(new URL(tag("image"), site).href)).ok()).toBe(true);
});

test.describe(() => {
  test.use({ host: { folders: ["/play/", "/"] } });

  test("a copy of the game deletes only its own old caches, and leaves another's folder to it", async ({ page, context, site }) => {
    const root = new URL("/", site).href;
    await page.goto(`${root}icon.svg`);
    await page.evaluate(async (root) => {
      const held = { notes: "", "static/1": "static/1/notes.js", "static/2": "static/2/alkkagi.wasm", [`${root}static/3`]: "static/3/alkkagi.wasm" };
      for (const [name, file] of Object.entries(held)) await (await caches.open(name)).put(root + file, new Response("not the game"));
    }, root);
    for (const copy of [root, site]) {
      await Phone.open(page, copy);
      await expect(page).toHaveURL(copy);
      await expect.poll(() => page.evaluate(hasWorker, copy)).toBe(true);
    }
    const names = await page.evaluate(() => caches.keys());
    expect(names.map((name) => name.replace(/\d{4,}$/, "BUILD"))).toEqual(["notes", "static/1", `${root}static/BUILD`, `${site}static/BUILD`]);
    await context.setOffline(true);
    for (const copy of [root, site]) await Phone.open(page, copy);
  });
});

test.describe(() => {
  test.use({ host: { folders: ["/"], file: (_, usual) => usual ?? "index.html" } });

  test("a file host is not taken for a server, even at the root of its name", async ({ browser, site }) => {
    const phone = await openPhone(browser, site);
    await phone.tap("Friends");
    await expect(phone.text("Needs a server. See how to get one.")).toBeVisible();
    await expect(phone.button("Quick match").or(phone.button("Nearby"))).toHaveCount(0);
  });
});
