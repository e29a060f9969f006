import { expect } from "@playwright/test";

import { test } from "./phone.js";

test("a game against Easy is played by touch to its result card", async ({ phone }) => {
  test.setTimeout(600_000);
  await phone.tap("Play the computer", "Easy", "Start");
  const card = phone.button("Play again");
  for (let turn = 1; ; turn += 2) {
    await expect(card.or(phone.text(`Turn ${turn} of 100`))).toBeVisible();
    if (await card.isVisible()) break;
    await phone.attack("Black", "White");
  }
  await expect(phone.page.getByRole("heading")).toHaveText(/You win|The computer wins|Draw/);
  await expect(phone.page.getByText(/^Stones left · Black (0 : \d|\d : 0) White$/)).toBeVisible();

  await card.tap();
  await expect(phone.status).toHaveText("Taking aim…");
});

test.describe("at the board", () => {
  test.beforeEach(({ phone }) => phone.tap("Friends", "Two on one device", "Start"));

  async function expectMiddleStoneTaken(phone) {
    await expect(phone.status).toHaveText("White’s turn");
    await expect(phone.text("White, stones left: 4")).toBeVisible();
    await expect(phone.picture("White stone 3")).toHaveCount(0);
  }

  test("a pull may start on empty board", async ({ phone }) => {
    await phone.flick(await phone.centre("Black stone 3"), 0, 0);
    await expect(phone.picture("Black stone 3, selected")).toBeVisible();
    const { x, y } = await phone.centre("Board");
    await phone.flick({ x: x + 90, y }, 0, 90);
    await expectMiddleStoneTaken(phone);
  });

  test("returning to the ring cancels, and says so first", async ({ phone }) => {
    const stone = await phone.centre("Black stone 1");
    await phone.pull(stone, 0, 150);
    await expect(phone.text("Power 100%")).toBeVisible();
    await phone.touch("touchMove", { id: 1, x: stone.x + 3, y: stone.y + 4 });
    await expect(phone.status).toHaveText("Let go to cancel");
    await phone.touch("touchEnd");
    await expect(phone.status).toHaveText("Black’s turn");
    await expect(phone.text("Turn 1 of 100")).toBeVisible();
  });

  test("a second finger trims the aim, and does not fire or reselect", async ({ phone }) => {
    const other = { id: 2, ...(await phone.centre("Black stone 1")) };
    const thumb = await phone.pull(await phone.centre("Black stone 3"), 0, 90);
    await phone.touch("touchStart", thumb, other);
    await phone.touch("touchMove", thumb, { ...other, x: other.x + 30 });
    await phone.touch("touchEnd", { ...other, x: other.x + 30 });
    await expect(phone.picture("Aim 1.7° right")).toBeVisible();
    await expect(phone.picture("Black stone 3, selected")).toBeVisible();
    await phone.touch("touchEnd");
    await expectMiddleStoneTaken(phone);
  });

  test("a touch that the system takes fires nothing, and the next pull works", async ({ phone }) => {
    await phone.pull(await phone.centre("Black stone 1"), 0, 90);
    await expect(phone.picture("Aim straight ahead")).toBeVisible();
    await phone.touch("touchCancel");
    await expect(phone.text("Turn 1 of 100")).toBeVisible();
    await phone.flick(await phone.centre("Black stone 3"), 0, 90);
    await expectMiddleStoneTaken(phone);
  });

  test("a button works while another finger rests on the screen", async ({ phone }) => {
    await expect(phone.button("Pause")).toBeEnabled();
    const [palm, { x, y }] = [{ id: 1, x: 380, y: 800 }, await phone.button("Pause").boundingBox()];
    const finger = { id: 2, x: x + 20, y: y + 20 };
    await phone.touch("touchStart", palm);
    await phone.touch("touchStart", palm, finger);
    await phone.touch("touchEnd", finger);
    await expect(phone.button("Resume")).toBeVisible();
  });

  test("a reload resumes the game where it was", async ({ phone }) => {
    await phone.flick(await phone.centre("Black stone 3"), 0, 90);
    await expectMiddleStoneTaken(phone);
    const before = await phone.stones();
    await phone.page.reload();
    await expectMiddleStoneTaken(phone);
    expect(await phone.stones()).toEqual(before);
  });

  test("hiding the tab pauses a shot", async ({ phone }) => {
    await phone.flick(await phone.centre("Black stone 3"), 0, 90);
    await phone.setHidden(true);
    await phone.setHidden(false);
    await phone.tap("Resume");
    await expectMiddleStoneTaken(phone);
  });
});

test("a double tap on Home opens one screen, and presses nothing on it", async ({ phone, page }) => {
  // A point of the button under which the next screen has a choice that is not the one made.
  const button = await phone.button("Play the computer").boundingBox();
  await phone.tap("Play the computer");
  await expect(phone.button("Start")).toBeEnabled();
  const choices = await Promise.all((await page.getByRole("radio", { checked: false }).all()).map((it) => it.boundingBox()));
  const overlap = (box) => [Math.max(box.y, button.y), Math.min(box.y + box.height, button.y + button.height)];
  const under = choices.find((box) => overlap(box)[1] - overlap(box)[0] > 4);
  const [x, y] = [under.x + under.width / 2, overlap(under)[0] + 2];
  await phone.tap("Back");
  await expect(phone.button("Play the computer")).toBeEnabled();

  // Within one task, so that a slow machine cannot put the two taps further apart.
  await page.evaluate(({ x, y }) => {
    const mirror = document.getElementById("mirror");
    mirror.setPointerCapture = () => {};
    for (const type of ["pointerdown", "pointerup", "pointerdown", "pointerup"]) {
      mirror.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, clientX: x, clientY: y }));
    }
  }, { x, y });
  await expect(phone.button("Start")).toBeEnabled();
  await expect(page.getByRole("radio", { name: "Classic" })).toBeChecked();
  await expect(page.getByRole("radio", { name: "Easy" })).toBeChecked();
});
