// Text goes through the browser's own fields.

import { expect } from "@playwright/test";

import { test } from "./phone.js";

const savedNickname = (page) => page.evaluate(() => JSON.parse(localStorage["alkkagi/settings.json"]).data.name.nickname);

test("a nickname is what the keyboard makes, and not what is printed on an American one", async ({ phone, page }) => {
  await phone.tap("Settings", "Your name");
  const field = page.getByRole("textbox", { name: "Nickname" });
  await expect(field).toBeEnabled();
  // With no tap on the field, and on a French keyboard.
  await page.keyboard.type("Ren");
  await phone.devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "Digit2", key: "é", text: "é" });
  await page.keyboard.type(" Q");
  await expect.poll(() => savedNickname(page)).toBe("René Q");

  await field.clear();
  for (const text of ["ㅁ", "미", "민"]) await phone.devtools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.insertText("민");
  await expect(field).toHaveValue("민");
  await field.fill("Nguyễn Ștefan");
  await expect(page.getByText("at most 12")).toBeVisible();
  await field.fill("Ștefan Đức");
  await field.press("Enter");
  await expect(field).not.toBeFocused();
  expect(await savedNickname(page)).toBe("Ștefan Đức");
});

test("a tap gives an address's field the focus, also after the browser's Back, and Enter saves it", async ({ phone, page }) => {
  const open = () => page.getByRole("button", { name: /^Server: / }).tap();
  await phone.tap("Settings");
  await open();
  const field = page.getByRole("textbox", { name: "Server address" });
  await field.waitFor();
  await page.goBack();
  await open();
  await field.tap();
  await expect(field).toBeFocused();
  await field.fill(" Games.Test ");
  await field.press("Enter");
  await expect(phone.button("Server: games.test")).toBeVisible();
});

test("where the clipboard cannot be read, Paste offers a field", async ({ phone, friends }) => {
  const [link, guest] = [await phone.host(), await friends.open()];
  await guest.page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await guest.tap("Friends", "Got an invite code?", "Paste");
  const field = guest.page.getByRole("textbox", { name: "Paste here" });
  await expect(field).toBeFocused();
  await guest.page.keyboard.insertText(link);
  await guest.page.keyboard.press("Enter");
  await expect(phone.status).toHaveText("Your turn");
  await expect(field).toHaveCount(0);
});
