import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { expect, test } from "@playwright/test";

import { Desktop } from "./desktop.js";
import { share } from "./file-host.js";
import { Network, WIFI } from "./network.js";
import { stop } from "./programs.js";

test.skip(process.platform !== "linux", "network namespaces are Linux's");

function serverThreads({ game: { pid } }) {
  const names = readdirSync(`/proc/${pid}/task`).map((thread) => readFileSync(`/proc/${pid}/task/${thread}/comm`, "utf8"));
  return names.filter((name) => /nearby|tokio/.test(name)).length;
}

test("the desktop hosts on its Wi-Fi alone, through a kill and a change of address", async () => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  const network = await Network.open(folder);
  const desktop = await Desktop.open(`${folder}/desktop`, { prefix: network.host.prefix });
  try {
    const links = () => desktop.output.split("\n").filter(Boolean);
    const restart = async () => {
      await stop(desktop.game, "SIGKILL");
      desktop.start();
    };
    await desktop.drawn();
    expect([serverThreads(desktop), network.listening()]).toEqual([0, []]);
    desktop.command.push("--nearby");
    await restart();
    await expect.poll(links).toEqual([expect.stringMatching(`^http://${WIFI}:2580/r/[A-Z2-9]{4}$`)]);
    expect(network.listening()).toEqual([`${WIFI}:2580`]);
    expect(serverThreads(desktop)).toBeGreaterThan(0);

    const guest = await network.visit(`http://${WIFI}:2580`);
    await expect(guest.status).toHaveText("Black’s turn");
    const statuses = (paths) => Promise.all(paths.map(async (path) => (await fetch(path)).status));
    expect(await guest.page.evaluate(statuses, ["/metrics", "/healthz"])).toEqual([404, 404]);
    const refusal = (request) =>
      new Promise((done) => {
        const socket = new WebSocket(`ws://${location.host}/ws`);
        const hello = { type: "hello", protocol: 1, secret: "7".repeat(32), features: ["scatter", "match"] };
        socket.onopen = () => [hello, request].forEach((message) => socket.send(JSON.stringify(message)));
        socket.onmessage = ({ data }) => done(JSON.parse(data).code);
      });
    for (const request of [{ type: "queue" }, { type: "create", rules: "classic", players: 2, stones: 3 }]) {
      expect(await guest.page.evaluate(refusal, request)).toBe("too_many_rooms");
    }
    await expect(async () => {
      desktop.flick(desktop.middleStones()[1], 20);
      await expect(guest.status).toHaveText("Your turn", { timeout: 3000 });
    }).toPass();

    await stop(desktop.game, "SIGKILL");
    await expect(guest.status).toHaveText(/^Waiting for \w+ \w+ \d+…$/);
    desktop.start();
    await expect(guest.status).toHaveText("Your turn");
    await expect.poll(links).toEqual([links()[0], links()[0]]);
    await guest.page.reload();
    await expect(guest.text("Turn 2 of 100")).toBeVisible();
    await guest.page.close();

    network.moveHost("192.168.77.9");
    await expect.poll(() => links()[2]).toBe(links()[0].replace(WIFI, "192.168.77.9"));
    expect(network.listening()).toEqual(["192.168.77.9:2580"]);
    const again = await network.visit(links()[2]);
    await expect(again.status).toHaveText("Waiting for the host…");
    // The question's first answer is the missing guest. A new card ignores Enter at first.
    await sleep(1000);
    desktop.xdotool("key", "Tab", "Return");
    await again.nudge("White stone 1");
    await expect(again.text("Turn 3 of 100")).toBeVisible();
    await again.tap("Menu", "Leave", "Leave", "Friends");
    await expect(again.button("By link")).toBeVisible();
    await expect(again.button("Nearby").or(again.button("Quick match"))).toHaveCount(0);
    // The host's address will not outlast the room, so no link leads there.
    await again.page.evaluate(() => (navigator.share = async ({ text }) => void (globalThis.shared = text)));
    await again.tap("By link", "New game");
    await again.nudge("Black stone 1");
    expect(await share(again, "Send your move")).toMatch(/^alkkagi:\/\/play#/);
    expect([...guest.errors, ...again.errors]).toEqual([]);
  } finally {
    await desktop.close();
    await network.close();
  }
});
