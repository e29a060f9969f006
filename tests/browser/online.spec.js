import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { test, THREE_STONES } from "./phone.js";

test.use({ reducedMotion: "reduce" });

test("two phones create, join by link, play to the end, react and rematch", async ({ phone: black, friends }) => {
  const white = await friends.join(await black.host(...THREE_STONES));
  await expect(black.status).toHaveText("Your turn");
  // Each sees their own stones nearest.
  expect((await white.centre("White stone 1")).y).toBeGreaterThan((await white.centre("Black stone 1")).y);

  const card = black.button("Play again");
  for (let turn = 1; ; turn += 1) {
    const [mover, own, rival] = turn % 2 ? [black, "Black", "White"] : [white, "White", "Black"];
    await expect(mover.button("Play again").or(mover.text(`Turn ${turn} of 100`))).toBeVisible();
    if (await mover.button("Play again").isVisible()) break;
    await mover.attack(own, rival, 95);
  }
  await expect(card).toBeVisible();
  await expect(white.page.locator("#stones")).toHaveText(await black.page.locator("#stones").textContent());

  await white.tap("React", "GG");
  await expect(black.page.locator("#reaction-1")).toHaveText("GG");
  await card.tap();
  await expect(white.text("Black wants a rematch")).toBeVisible();
  await white.tap("Play again");
  await expect(white.status).toHaveText("Your turn");
  await expect(black.text("Turn 1 of 100")).toBeVisible();
});

test("four play 2 : 2, and the partner of one who leaves takes their turns", { tag: "@long" }, async ({ phone, friends }) => {
  test.setTimeout(300_000);
  const link = await phone.host("2 : 2");
  const [black1, white1, black2, white2] = [phone, await friends.join(link), await friends.join(link), await friends.join(link)];
  await black1.nudge("Black stone 1");
  await black2.tap("Menu", "Leave", "Leave");
  await expect(white2.text("Black 2 has left")).toBeVisible();
  await white1.nudge("White stone 1");
  await black1.tap("Take their turns");
  await black1.nudge("Black stone 2");
  await white2.nudge("White stone 2");
  await expect(black1.status).toHaveText("Your turn");
  await black1.tap("Menu", "Leave", "Leave");
  await expect(white2.page.getByRole("heading")).toHaveText("You win");
});

test("a game goes on after a reload, and after the server is killed", async ({ phone: black, friends, server }) => {
  const white = await friends.join(await black.host());
  await black.nudge("Black stone 3", 90);
  await expect(white.status).toHaveText("Your turn");
  const before = await white.stones();

  await white.page.reload();
  await expect(white.status).toHaveText("Your turn");
  await server.stop("SIGKILL");
  await expect(white.status).toHaveText("Reconnecting…");
  await server.run();
  await expect(white.status).toHaveText("Your turn");
  expect(await white.stones()).toEqual(before);
  await white.nudge("White stone 1");
  await expect(black.text("Turn 3 of 100")).toBeVisible();
});

test("a hidden tab keeps its heartbeat with no frames, and the countdown waits for it", async ({ phone, page, friends }) => {
  let pings = 0;
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => (pings += payload.includes("ping"))));
  const link = await phone.host();
  await page.evaluate(() => {
    window.realRequest = requestAnimationFrame;
    window.requestAnimationFrame = () => 0;
  });
  await phone.setHidden(true);
  const [friend, before] = [await friends.join(link), pings];
  await expect(friend.text("Black: Away")).toBeVisible();
  await expect.poll(() => pings).toBeGreaterThan(before + 1);

  await page.evaluate(() => (window.requestAnimationFrame = window.realRequest));
  await phone.setHidden(false);
  await expect(phone.status).toHaveText("Your turn");
});

test("the host's own link in a second tab leads to their own seat", async ({ phone, friends, context }) => {
  const tab = await friends.join(await phone.host(), context);
  await expect(tab.text("Black: You")).toBeVisible();
  await expect(tab.text("White: Free seat")).toBeVisible();
  await expect(phone.text("Open somewhere else")).toBeVisible();
});

test("with no share sheet or clipboard API the link can be copied, selected and scanned", async ({ phone, page, friends }) => {
  await page.evaluate(() => ["share", "clipboard"].forEach((name) => delete Navigator.prototype[name]));
  const link = await phone.host();
  await page.getByRole("note").click();
  expect(await page.evaluate(() => getSelection().toString())).toBe(link);
  const scan = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "png:-"], { input: await page.screenshot() });
  expect(String(scan).trim()).toBe(link);

  await phone.tap("Share");
  await expect(phone.text("Link copied")).toBeVisible();
  const friend = await friends.open();
  await friend.tap("Friends", "Got an invite code?");
  await friend.page.keyboard.press("ControlOrMeta+v");
  await expect(friend.status).toHaveText("Black’s turn");
});

test("a game of free placement is set out unseen, and played to its end", { tag: "@long" }, async ({ phone: black, friends }) => {
  const white = await friends.join(await black.host(...THREE_STONES, "Free placement"));
  await expect(black.status).toHaveText("Place your stones");
  const [stone, board] = [await black.centre("Black stone 1"), await black.picture("Board").boundingBox()];
  await black.flick(stone, -board.width * 0.2, -board.width * 0.15);
  await black.tap("Ready");
  await expect(white.text("Black is ready")).toBeVisible();
  await expect(white.picture("Black stone")).toHaveCount(0);
  await white.tap("Wedge", "Ready");

  await expect(black.status).toHaveText("Your turn");
  const [moved, unmoved] = [await white.centre("Black stone 1"), await white.centre("Black stone 2")];
  expect(moved.y - unmoved.y).toBeGreaterThan(board.width * 0.12);
  for (const number of [1, 2]) {
    await black.nudge(`Black stone ${number}`, -125);
    await white.nudge(`White stone ${number}`);
  }
  await black.nudge("Black stone 3", -125);
  await expect(white.page.getByRole("heading")).toHaveText("You win");
});

test("three people and a computer play 2 : 2 with a fifth watching, through a restart", { tag: "@long" }, async ({ phone: black1, friends, server }) => {
  test.setTimeout(300_000);
  const link = await black1.host("2 : 2");
  await black1.tap("Add a computer", "Easy");
  await expect(black1.text("White 1: Computer")).toBeVisible();
  const [black2, white2, watcher] = [await friends.join(link), await friends.join(link), await friends.join(link)];
  await watcher.tap("Watch");
  await expect(black1.text("1 watching")).toBeVisible();

  await expect(black1.status).toHaveText("Your turn");
  await black1.pull(await black1.centre("Black stone 1"), 0, 150);
  for (const other of [white2, watcher]) await expect(other.text("Power 100%")).toBeVisible();
  await expect(watcher.picture("Black stone 1, selected")).toBeVisible();
  await black1.touch("touchEnd");
  await expect(black2.status).toHaveText("Your turn");

  await server.stop("SIGKILL");
  await expect(watcher.status).toHaveText("Reconnecting…");
  await server.run();
  await expect(black2.text("1 watching")).toBeVisible();
  await expect(black2.status).toHaveText("Your turn");
  await black2.attack("Black", "White", 14);
  await expect(white2.status).toHaveText("Your turn");
  await white2.tap("React", "Nice");
  await expect(watcher.text("White 2 · Nice")).toBeVisible();
  await white2.attack("White", "Black", 14);
  await expect(watcher.text("Turn 5 of 100")).toBeVisible();
});
