// A WebGL context that is lost, resized or lacking, and a browser that cannot run the game.

import { expect } from "@playwright/test";

import { Phone, test } from "./phone.js";

/** Loses the WebGL context, and never restores it. */
const loseContext = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
    return new Promise((lost) => canvas.addEventListener("webglcontextlost", () => lost()));
  });

/** The page may reload before it can answer. */
const expectRestart = (page, cause) => Promise.all([page.waitForEvent("load"), cause().catch(() => {})]);

test("after each lost context the picture returns, with the game as it was", async ({ phone, page }) => {
  await phone.tap("Friends", "Two on one device", "Start");
  await phone.flick(await phone.centre("Black stone 3"), 0, 90);
  await expect(phone.status).toHaveText("White’s turn");
  const before = await phone.stones();
  // More often than a page that is never touched would put up with.
  for (let loss = 0; loss < 6; loss += 1) {
    await expectRestart(page, () => loseContext(page));
    await expect(phone.status).toHaveText("White’s turn");
    await phone.flick(await phone.centre("Board"), 0, 0);
  }
  await phone.expectBoardDrawn();
  expect(await phone.stones()).toEqual(before);
});

test("a context lost in the background is replaced on return, and the seat is kept", async ({ phone, page, friends }) => {
  const friend = await friends.join(await phone.host());
  await phone.nudge("Black stone 1");
  await phone.setHidden(true);
  await loseContext(page);
  await friend.nudge("White stone 1");
  await expect(friend.status).toHaveText("Black’s turn");
  // A new page would not be hidden.
  expect(await page.evaluate(() => document.hidden)).toBe(true);

  await expectRestart(page, () => phone.setHidden(false));
  await phone.nudge("Black stone 2");
  await expect(friend.text("Turn 4 of 100")).toBeVisible();
  await phone.expectBoardDrawn();
});

for (const [trouble, spoil] of Object.entries({
  "is lost at every start": () => addEventListener("load", () => document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext()),
  "cannot be had again": () => (HTMLCanvasElement.prototype.getContext = () => null),
})) {
  test(`a context that ${trouble} ends in a message, and not in a loop of reloads`, async ({ phone, page }) => {
    await phone.tap("Friends", "Two on one device", "Start");
    await expect(phone.status).toHaveText("Black’s turn");
    // The fifth restart is the one that gives up.
    await page.addInitScript(`sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1; if (sessionStorage.loads < 5) (${spoil})()`);
    await expectRestart(page, () => loseContext(page));
    await expect(page.getByRole("alert")).toHaveText(/keeps stopping the game’s graphics.*자꾸 중단해요/s, { timeout: 60_000 });
    expect(await page.evaluate(() => sessionStorage.loads)).toBe("5");
    // Starting on a dead context may throw.
    phone.errors.length = 0;
    await page.getByRole("button", { name: "Try again" }).tap();
    await expect(phone.status).toHaveText("Black’s turn");
    await phone.expectBoardDrawn();
  });
}

test("the check of the pixels fails on a blank canvas", async ({ phone, page }) => {
  await phone.tap("Friends", "Two on one device", "Start");
  await phone.expectBoardDrawn();
  await page.addStyleTag({ content: "canvas { opacity: 0 }" });
  await expect(phone.expectBoardDrawn(2000)).rejects.toThrow("wood");
});

test("the canvas follows the layout with no resize event, and the density too", async ({ page, server }) => {
  await page.addInitScript(() => addEventListener("resize", (event) => event.isTrusted && event.stopImmediatePropagation()));
  const phone = await Phone.open(page, server.url);
  await phone.tap("Friends", "Two on one device", "Start");
  const size = () => page.locator("canvas").evaluate(({ width, height }) => [width, height]);
  await page.setViewportSize({ width: 640, height: 360 });
  await expect.poll(size).toEqual([640, 360]);
  await phone.expectBoardDrawn();
  await phone.devtools.send("Emulation.setDeviceMetricsOverride", { width: 640, height: 360, deviceScaleFactor: 2, mobile: true });
  // Chromium tells no media query of an emulated density until some other feature changes.
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(size).toEqual([1280, 720]);
});

function hideExtension(hidden) {
  const { getExtension } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.getExtension = function (name) {
    return name === hidden ? null : getExtension.call(this, name);
  };
}

test("with no depth textures the game is drawn, and there is no alert", async ({ page, server }) => {
  const alerts = [];
  page.on("dialog", (dialog) => (alerts.push(dialog.message()), dialog.dismiss()));
  await page.addInitScript(hideExtension, "WEBGL_depth_texture");
  const phone = await Phone.open(page, server.url);
  await phone.tap("Friends", "Two on one device", "Start");
  await phone.expectBoardDrawn();
  expect(alerts).toEqual([]);
});

for (const [lack, needed, spoil] of [
  ["no WebGL", "WebGL", (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))],
  ["too little of WebGL", "WebGL", (page) => page.addInitScript(hideExtension, "OES_vertex_array_object")],
  ["no WebAssembly", "WebAssembly", (page) => page.addInitScript(() => delete window.WebAssembly)],
  ["too old a WebAssembly", "WebAssembly", (page) => page.route("**/*.wasm", (route) => route.fulfill({ contentType: "application/wasm", body: "\0asm\x7f\0\0\0" }))],
]) {
  test(`a browser with ${lack} is told so in both languages`, async ({ page, server }) => {
    await spoil(page);
    await page.goto(server.url);
    await expect(page.getByRole("alert")).toHaveText(new RegExp(`Alkkagi needs ${needed}.*알까기를 하려면 ${needed}`, "s"));
    await expect(page.getByRole("progressbar")).toHaveCount(0);
  });
}
