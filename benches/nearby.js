// What hosting a party of 32 adds to the desktop game, beside being in the same party on a server.
// `scripts/bench` runs it in a network namespace of its own.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { WebSocket } from "ws";

import { Desktop, NEARBY, NEW_ROOM } from "../tests/browser/desktop.js";
import { Server } from "../tests/browser/programs.js";

const SECONDS = 20;
const ROUNDS = 3;
/** In milliseconds. A longer gap is a board at rest, and not a slow frame. */
const LONGEST_FRAME = 200;

/**
 * Downloads the game, as a browser would, and then pulls and barely flicks on each turn.
 * @param {{ server: string, code: string }} room
 * @param {number} number
 */
async function guest({ server, code }, number) {
  const page = await (await fetch(`${server}/?join=${code}`)).text();
  await (await fetch(`${server}/${page.match(/static\/\w+\/alkkagi.wasm/)}`)).arrayBuffer();
  const socket = new WebSocket(`${server.replace("http", "ws")}/ws`);
  const send = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
  await once(socket, "open");
  send({ type: "hello", protocol: 1, secret: String(number).padStart(32, "0"), features: ["match", "scatter", "people"] });
  send({ type: "join", code });
  const heartbeat = setInterval(() => send({ type: "ping" }), 3000);
  socket.on("close", () => clearInterval(heartbeat));
  let played = "";
  socket.on("message", async (text) => {
    const { phase, seat, to_move, game, turn, stones } = JSON.parse(String(text));
    if (phase !== "playing" || seat !== to_move || played === `${game} ${turn}`) return;
    played = `${game} ${turn}`;
    const stone = stones.findIndex((/** @type {any} */ it) => !it.fallen && it.side === ["black", "white"][seat]);
    const flick = { stone, angle: turn, power: 0.1 };
    for (let aims = 0; aims < 12; aims += 1) await sleep(110).then(() => send({ type: "aim", turn, flick }));
    send({ type: "flick", game, turn, ...flick });
  });
  await once(socket, "message");
  return socket;
}

/**
 * Mesa writes each frame's time to a file.
 * @param {number} way
 * @param {string} server
 * @param {string} folder
 */
async function measure(way, server, folder) {
  mkdirSync(folder);
  const timing = { GALLIUM_HUD: "frametime", GALLIUM_HUD_PERIOD: "0", GALLIUM_HUD_VISIBLE: "false", GALLIUM_HUD_DUMP_DIR: folder };
  const files = { "settings.json": '{"version":1,"data":{"is_party":true,"stones":10}}' };
  const host = await Desktop.open(folder, { files, env: { ALKKAGI_SERVER: server, ...timing } });
  await host.playFriend(way, () => host.saved("servers")?.seat);
  const guests = await Promise.all(Array.from({ length: 31 }, (_, number) => guest(host.saved("servers").seat.link, number)));
  await sleep(1000);
  host.xdotool("key", "Return");
  const times = () => readFileSync(`${folder}/frametime_(ms)`, "utf8").trim().split("\n").map(Number);
  await sleep(3500);
  const before = times().length;
  for (let presses = 0; presses < 4 * SECONDS; presses += 1) await sleep(250).then(() => host.xdotool("key", "space"));
  const frames = times().slice(before).filter((time) => time < LONGEST_FRAME).sort((a, b) => a - b);
  const peak = Number(readFileSync(`/proc/${host.game.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]) / 1000;
  for (const socket of guests) socket.terminate();
  await host.close();
  return { peak, frames: frames.length, median: frames[frames.length >> 1], slow: frames[Math.floor(frames.length * 0.95)] };
}

execFileSync("sh", ["-ec", `ip link add wlan0 type veth peer name air; ip address add 192.168.77.1/24 dev wlan0
  for name in lo air wlan0; do ip link set $name up; done`]);
const server = await Server.start(mkdtempSync(`${tmpdir()}/alkkagi-`));
try {
  for (let round = 0; round < ROUNDS; round += 1) {
    const away = await measure(NEW_ROOM, server.url, `${server.folder}/server-${round}`);
    const here = await measure(NEARBY, server.url, `${server.folder}/nearby-${round}`);
    const [median, slow] = [here.median / away.median, here.slow / away.slow].map((ratio) => ratio.toFixed(2));
    console.log(`${(here.peak - away.peak).toFixed(1)} MB more at the peak; frames take ${median} times as long at the 50th and ${slow} at the 95th (${here.frames} and ${away.frames} frames)`);
  }
} finally {
  await server.stop();
  rmSync(server.folder, { recursive: true });
}
