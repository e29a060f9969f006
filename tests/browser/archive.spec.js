import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";

import { expect, test } from "@playwright/test";

import { Phone, THREE_STONES } from "./phone.js";
import { stop } from "./programs.js";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

// Pebble makes a new root each time, which no browser trusts.
test.use({ ignoreHTTPSErrors: true, reducedMotion: "reduce" });

test("the archive, unpacked in an empty folder, serves a whole game over its own certificate @long", async ({ browser }) => {
  const [folder, authority] = ["empty", "pebble"].map((name) => test.info().outputPath(name));
  for (const path of [folder, authority]) mkdirSync(path, { recursive: true });
  const archive = resolve("dist", readdirSync("dist").find((name) => name.endsWith(".tar.gz")));
  execFileSync("tar", ["-xzf", archive, "--strip-components=1"], { cwd: folder });
  for (const name of ["alkkagi", "alkkagi-lab"]) execFileSync(`${folder}/${name}`, ["--version"]);

  const [api, admin, port] = [await freePort(), await freePort(), await freePort()];
  const pebble = spawn("tests/support/run-pebble", [authority, api, admin, port, 3600]);
  const ask = (url) => () => execFileSync("curl", ["--silent", "--insecure", "--noproxy", "*", url]);
  await expect(ask(`https://127.0.0.1:${api}/dir`)).toPass();
  const url = `https://localhost:${port}`;
  const flags = ["--domain", "localhost", "--listen", `127.0.0.1:${port}`, "--public-url", url, "--acme-directory", `https://127.0.0.1:${api}/dir`];
  const server = spawn("./alkkagi-server", flags, { cwd: folder, env: { ALKKAGI_CA_FILE: `${authority}/authority.pem` }, stdio: "ignore" });
  try {
    await expect(ask(url)).toPass();
    const open = async (link) => Phone.open(await (await browser.newContext()).newPage(), link);
    const host = await open(url);
    expect((await (await host.page.reload()).securityDetails()).issuer).toMatch(/^Pebble/);
    const guest = await open(await host.host(...THREE_STONES));
    for (const number of [1, 2, 3]) {
      await host.nudge(`Black stone ${number}`, -150);
      if (number < 3) await guest.nudge(`White stone ${number}`);
    }
    await expect(guest.text("You win")).toBeVisible();
    expect([...host.errors, ...guest.errors]).toEqual([]);
  } finally {
    for (const child of [server, pebble]) await stop(child);
  }
});
