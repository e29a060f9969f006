import { expect } from "@playwright/test";
import { test, THREE_STONES } from "./phone.js";

test.use({ reducedMotion: "reduce" });

/** Starts from Home. */
async function takeNickname(phone, nickname) {
  await phone.tap("Settings", "Your name");
  await phone.page.getByRole("textbox", { name: "Nickname" }).fill(nickname);
  await phone.tap("Back");
  await expect(phone.button("Your name")).toBeEnabled();
  await phone.tap("Back");
}

/** If it is their turn, they flick a stone towards themselves: off the board, or hardly at all. */
async function takeTurn(phone, throwsAway) {
  if (!(await phone.text("Your turn").isVisible()) || !(await phone.button("Menu").isEnabled())) return;
  const stones = (await phone.stones()).map(([, { x, y, width }]) => ({ x: x + width / 2, y: y + width / 2 }));
  // Each side keeps to its own half, so the nearest stone is their own.
  await phone.flick(stones.sort((a, b) => b.y - a.y)[0], 0, throwsAway ? -130 : -14);
  await expect(phone.text("Your turn")).toHaveCount(0);
}

/** Unless told otherwise, all but the last phone throw their games. */
async function playUntil(ending, phones, isToLose = (phone) => phone !== phones.at(-1)) {
  while (!(await ending.isVisible())) {
    for (const phone of phones) await takeTurn(phone, await isToLose(phone));
    await phones[0].page.waitForTimeout(150);
  }
}

test("two strangers meet and finish a rated match, and see no nickname", { tag: "@long" }, async ({ phone, friends }) => {
  test.setTimeout(300_000);
  await takeNickname(phone, "Mina");
  await phone.tap("Friends", "Quick match");
  await expect(phone.text("Nobody else is waiting just now")).toBeVisible();
  const alias = await phone.page.locator("#alias").textContent();
  await phone.tap("Play the computer");
  const stranger = await friends.open();
  await stranger.tap("Friends", "Quick match");
  await expect(stranger.page.getByText(alias).first()).toBeVisible();
  await expect(stranger.page.getByText("Mina")).toHaveCount(0);

  await playUntil(stranger.button("New match"), [phone, stranger]);
  await expect(stranger.text("Rating 1662 (provisional) · +162")).toBeVisible();
  await expect(phone.text("Rating 1338 (provisional) · -162")).toBeVisible();
});

test("a host changes the rules between games, and a Hangul nickname fetches only its own letters", { tag: "@long" }, async ({ phone: host, friends }) => {
  const fonts = [];
  host.page.on("response", (response) => response.url().includes("/names/") && fonts.push([new URL(response.url()).pathname, response.status()]));
  const link = await host.host(...THREE_STONES);
  const guest = await friends.open();
  await takeNickname(guest, "뷁<b>");
  expect(fonts).toEqual([]);
  await guest.page.goto(link.replace("/r/", "/?join="));
  await playUntil(guest.button("Play again"), [host, guest]);
  await expect(host.text("White is 뷁<b>")).toBeVisible();
  expect(fonts).toEqual([["/names/7.ttf", 200]]);

  await host.tap("Menu", "Room", "Change rules", "Janggi", "Apply");
  await expect(guest.status).toHaveText("Waiting for the host");
  await expect(guest.page.getByRole("note")).toHaveText(link);
  await host.tap("Start");
  await expect(guest.picture("Han stone 1, king")).toBeVisible();
});

test("five phones play a party to its winner, and a laptop shows it", { tag: "@long" }, async ({ phone: host, friends, browser }) => {
  test.setTimeout(600_000);
  await host.tap("Friends", "Invite friends · online", "Party", ...THREE_STONES, "Create party");
  const [link, phones] = [await host.page.getByRole("note").textContent(), [host]];
  while (phones.length < 5) phones.push(await friends.join(link));
  const big = await browser.newContext({ viewport: { width: 1280, height: 720 }, isMobile: false });
  const laptop = await friends.join(`${link.replace("/r/", "/?join=")}&watch`, big);
  await expect(host.status).toHaveText("5 of 32 playing");
  await host.tap("Start");
  await expect(laptop.page.getByRole("button", { name: /^Watch / })).toHaveCount(2);

  const isBlack = async ({ page }) => page.evaluate(() => {
    const top = (side) => document.getElementById(`count-${side}`)?.getBoundingClientRect().top;
    return top("black") > top("white");
  });
  const crowned = (phone) => phone.page.getByText(/ is the champion$/);
  await playUntil(crowned(laptop), phones, isBlack);
  for (const phone of phones) await expect(crowned(phone)).toHaveText(await crowned(laptop).textContent());
});
