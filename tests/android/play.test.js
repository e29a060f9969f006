// Whole games on the real Android library, under the real activity.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { nameOfColour } from "../browser/colours.js";
import { THREE_STONES } from "../browser/phone.js";
import { Server } from "../browser/programs.js";
import { startTlsProxy } from "../browser/tls.js";
import { CANCEL, centreOf, DENSITY, MOVE, Phone, SECOND_DOWN, SECOND_UP, until, UP } from "./phone.js";

const UPRIGHT = { width: 360, height: 640 };
const ON_ITS_SIDE = { width: 640, height: 360 };

const folder = mkdtempSync(`${tmpdir()}/android-`);
after(() => rmSync(folder, { recursive: true }));

function newPhone(context, environment) {
  const phone = new Phone(mkdtempSync(`${folder}/phone-`), environment);
  context.after(() => phone.kill());
  return phone;
}

/** The frame that is on the screen now has wood where the board is, and each stone in its colour. */
async function assertBoardDrawn(phone, size, name) {
  const { colourAt, ...drawnSize } = await phone.frame(name);
  assert.deepEqual(drawnSize, size);
  const [[left, top, width], stones] = [(await phone.see("Board")).rect, await phone.stones()];
  assert.ok(left >= 0 && left + width <= size.width && top >= 24 && top + width <= size.height - 24);
  assert.equal(nameOfColour(colourAt({ x: left + width * 0.25, y: top + width * 0.018 })), "wood");
  assert.ok(stones.length > 0);
  assert.deepEqual(
    stones.map((stone) => nameOfColour(colourAt(centreOf(stone)))),
    stones.map(({ label }) => label.split(" ")[0].toLowerCase()),
  );
}

async function assertSurfacesRespected(phone) {
  const { usesOfDeadWindows, stretchedFrames } = await phone.do("look");
  assert.deepEqual({ usesOfDeadWindows, stretchedFrames }, { usesOfDeadWindows: 0, stretchedFrames: 0 });
}

/** For a second in the background, nothing is drawn and the render thread does not run at all. */
async function assertRestsInBackground(phone, meanwhile) {
  await phone.do("leave");
  const { frames, renderThread } = await phone.do("look");
  const status = () => readFileSync(`/proc/${phone.process.pid}/task/${renderThread}/status`, "utf8");
  await until(() => "the render thread to sleep", () => /^State:\sS/m.test(status()));
  await sleep(200);
  const before = status().match(/ctxt_switches.*/g);
  await Promise.all([meanwhile?.(), sleep(1000)]);
  assert.deepEqual(status().match(/ctxt_switches.*/g), before);
  assert.equal((await phone.do("look")).frames, frames);
}

/** Each player is a phone, its side and its rival's. */
async function playToTheEnd(...players) {
  const shows = async (phone, label) => (await phone.nodes()).some((node) => node.label === label);
  const next = async () => {
    for (const player of players) if (await shows(player[0], "Your turn")) return player;
    return (await shows(players[0][0], "Play again")) && [];
  };
  for (;;) {
    const [mover, own, rival] = await until(() => "a turn, or the result", next);
    if (!mover) return;
    await mover.attack(own, rival);
  }
}

test("from a cold start, a whole game against the computer, with a trim and a cancelled touch", async (context) => {
  const phone = await newPhone(context).launch();
  await phone.tap("Skip");
  await phone.rest();
  await phone.frame("home");
  await phone.tap("Play the computer", "Easy", "Start");
  await phone.see("Your turn");
  const opening = await phone.position();

  // The system takes the finger in mid-pull.
  const taken = await phone.pull(await phone.see("Black stone 1"), 0, 80);
  await phone.see(/^Power/);
  await phone.touch(CANCEL, taken);
  await phone.rest();
  await phone.see("Turn 1 of 100");
  assert.deepEqual(await phone.position(), opening);
  await assertBoardDrawn(phone, UPRIGHT, "opening");

  const { claimed } = await phone.do("look");
  const isClaimed = ({ x, y }) => claimed.some(([left, top, right, bottom]) => left < x * DENSITY && x * DENSITY < right && top < y * DENSITY && y * DENSITY < bottom);
  assert.deepEqual((await phone.stones()).map(centreOf).map(isClaimed), [...Array(5).fill(true), ...Array(5).fill(false)]);

  // The pull alone is 0.2 rad off, and would miss. Another finger slides 200 dp to make it straight.
  const finger = await phone.pull(await phone.see("Black stone 3"), 90 * Math.sin(0.2), 90 * Math.cos(0.2));
  await phone.see("Aim 11.5° left");
  await phone.touch(SECOND_DOWN, finger, { x: 80, y: 140 });
  await phone.touch(MOVE, finger, { x: 280, y: 140 });
  await phone.touch(SECOND_UP, finger, { x: 280, y: 140 });
  await phone.see("Aim straight ahead");
  await phone.rest();
  await assertBoardDrawn(phone, UPRIGHT, "pull");
  await phone.touch(UP, finger);
  await phone.see("White, stones left: 4");

  await playToTheEnd([phone, "Black", "White"]);
  await phone.see(/^(You win|The computer wins|Draw)$/);
  await phone.rest();
  await phone.frame("result");
  assert.deepEqual((await phone.do("look")).claimed, []);

  await phone.tap("Home", "Today’s shot", "Past days");
  await phone.see(/^\w{3} \d+, not solved$/);
  await phone.tap("Back", "Back", "Settings", "Server: None", /^Server address: /);
  await until(() => "the dialog", () => phone.do("answer_dialog", { text: "games.test" }));
  await phone.see("Server address: https://games.test");
  await phone.tap("Save", "Privacy");
  assert.deepEqual(await until(() => "the browser", () => phone.do("take_intent")), {
    action: "android.intent.action.VIEW",
    link: "https://games.test/privacy",
  });
  await phone.do("configure", { qualifiers: "ko" });
  await phone.see("개인정보 처리방침");
  await phone.rest();
  await phone.frame("settings-korean");
  await phone.do("configure", { qualifiers: "land" });
  await phone.frame("settings-korean-on-its-side");
  await phone.do("back");
  await phone.see("설정");
  await phone.rest();
  assert.equal((await phone.do("look")).finishing, false);
  await phone.do("back");
  assert.equal((await phone.do("look")).finishing, true);
  await assertSurfacesRespected(phone);
});

test("a game outlasts rotation, the background, fifty surfaces, a new activity and a kill", async (context) => {
  const phone = await newPhone(context).launch();
  await phone.tap("Skip", "Friends", "Two on one device", "Classic", "Options", "Rows", "Start");
  await phone.see("Black’s turn");
  await phone.rest();
  for (const name of ["E", "E", "SPACE"]) await phone.do("key", { name });
  await phone.see("White, stones left: 4");
  await phone.see("White’s turn");
  await phone.rest();
  const position = await phone.position();

  // With no wait after any of these: the frame is right by the time that Android shows it.
  await phone.do("configure", { qualifiers: "land" });
  await assertBoardDrawn(phone, ON_ITS_SIDE, "on-its-side");
  await phone.do("configure", { qualifiers: "port" });
  await assertBoardDrawn(phone, UPRIGHT, "upright");
  await assertRestsInBackground(phone);
  await phone.do("return");
  await assertBoardDrawn(phone, UPRIGHT);
  await phone.do("recreate");
  await assertBoardDrawn(phone, UPRIGHT);
  assert.deepEqual(await phone.position(), position);

  // These come while stones are sliding, and so while frames are on their way.
  await phone.touch(UP, await phone.pull(await phone.see(/^White stone 1/), 0, -70));
  await phone.see("Sliding…");
  await assertRestsInBackground(phone);
  await phone.do("return");
  await phone.tap("Resume");
  await phone.do("replace_surface", { times: 50 });
  await phone.see("Black’s turn");
  await phone.rest();
  await assertBoardDrawn(phone, UPRIGHT);
  await assertSurfacesRespected(phone);

  const later = await phone.position();
  assert.notDeepEqual(later, position);
  await phone.kill();
  await phone.launch();
  await phone.see("Turn 3 of 100");
  assert.deepEqual(await phone.position(), later);
  await phone.rest();
  await assertBoardDrawn(phone, UPRIGHT);

  // A panic on the render thread ends the app, and does not leave it frozen.
  await phone.do("show_dead_window").catch(() => {});
  assert.deepEqual(await phone.exited, [null, "SIGABRT"]);
  assert.match(phone.log, /logcat 6 SAPP: panicked at/);
});

test("an invite shared from a chat joins a room over TLS, cold and while running, and a seat outlasts a kill", async (context) => {
  const server = await Server.start(`${folder}/server`);
  context.after(() => server.stop());
  const { url, authority } = await startTlsProxy(server.folder, server.port);
  await server.stop();
  // By name, so that the library has to look it up.
  const address = url.replace("127.0.0.1", "localhost");
  await server.run("--public-url", address);
  const [host, guest] = [0, 1].map(() => newPhone(context, { ALKKAGI_CA_FILE: authority }));
  const inChat = (link) => `[민지] 한 판 하자 😀 ${link}?utm_source=chat. 빨리 와!`;

  await host.launch();
  await host.tap("Skip", "Settings", /^Server: /, /^Server address: /);
  await until(() => "the dialog", () => host.do("answer_dialog", { text: address }));
  await host.see(`Server address: ${address}`);
  await host.tap("Save", "Back", "Friends", "Invite friends · online", "Classic", ...THREE_STONES, "Rows", "Create room");
  const link = await host.share();
  assert.match(link, new RegExp(`^${address}/r/[A-Z2-9]{4}$`));
  await host.frame("lobby");

  // The host is in the chat app while the friend arrives.
  await assertRestsInBackground(host, async () => {
    await guest.launch({ shared: inChat(link) });
    await guest.tap("Join");
    await guest.see("Black: Away");
  });
  await host.do("return");
  await host.see("Your turn");
  await host.attack("Black", "White", 20);
  await guest.see("Your turn");
  const position = await guest.position();

  await guest.kill();
  await guest.launch();
  await guest.see("Turn 2 of 100");
  await guest.see("Your turn");
  assert.deepEqual(await guest.position(), position);
  await guest.do("configure", { qualifiers: "land" });
  await guest.do("replace_surface", { times: 50 });
  await guest.rest();
  await assertBoardDrawn(guest, ON_ITS_SIDE, "online-on-its-side");
  await guest.do("configure", { qualifiers: "port" });

  const finish = async () => {
    await playToTheEnd([host, "Black", "White"], [guest, "White", "Black"]);
    assert.equal((await host.see(/^Stones left/)).label, (await guest.see(/^Stones left/)).label);
  };
  await finish();
  await guest.rest();
  await guest.frame("online-result");

  await host.tap("Leave", "Friends", "Invite friends · online", "Create room");
  const nextLink = await host.share();
  assert.notEqual(nextLink, link);
  await guest.do("deliver", { shared: inChat(nextLink) });
  await guest.see("Turn 1 of 100");
  await finish();
  for (const phone of [host, guest]) await assertSurfacesRespected(phone);
});

test("a whole game through the accessibility nodes, with no touch", async (context) => {
  const phone = await newPhone(context).launch();
  const hear = (wanted, isIt) => until(() => wanted, async () => (await phone.do("read")).find(isIt));
  async function press(...labels) {
    for (const label of labels) await phone.do("press", await hear(label, (node) => node.text === label && node.pressable));
  }
  for (const label of ["Skip", "Friends", "Two on one device", "Classic", ...THREE_STONES, "Rows", "Start"]) {
    await press(label);
    await phone.rest();
  }
  const announced = [];
  for (let turn = 2; ; turn += 1) {
    await press("Next stone", "Next target", ...Array(4).fill("More power"));
    await hear("a target", (node) => node.live && /stone widths away/.test(node.text));
    await press("Flick");
    const next = await hear(`turn ${turn}`, ({ text }) => text.startsWith(`Turn ${turn}`) || text === "Play again");
    if (next.text === "Play again") break;
    announced.push((await hear("what fell", (node) => node.live && /flicked/.test(node.text))).text);
  }
  assert.match(announced.join(), /Fell: \w+ stone \d/);
});
