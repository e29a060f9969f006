// The check that both phones' launch scripts put their screenshots to. The pictures in frames are
// the game's own, at half of a phone's size.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const file = (path) => fileURLToPath(new URL(path, import.meta.url));
const frame = (name) => file(`frames/${name}.png`);
const icon = file("../../ios/Alkkagi/Assets.xcassets/LaunchIcon.imageset/icon@3x.png");

const draw = (...words) => execFileSync("convert", [...words, "png:-"]);
const plain = (colour) => ["-size", "412x915", `xc:${colour}`];
const launchScreen = (iconSize) => draw(...plain("#1a1512"), "(", icon, "-resize", iconSize, ")", "-gravity", "center", "-composite");
const check = (screen, input) => spawnSync(file("../../scripts/check-screenshot"), [screen, "-"], { input, encoding: "utf8" });

for (const [name, screen, other] of [
  ["home", "home", "dialog"],
  ["home-on-its-side", "home", "dialog"],
  ["invite", "dialog", "home"],
  ["unreachable", "dialog", "home"],
]) {
  test(`the frame ${name} passes as ${screen}, and not as ${other}`, () => {
    const picture = draw(frame(name));
    const { status, stderr } = check(screen, picture);
    assert.equal(status, 0, stderr);
    assert.equal(check(other, picture).status, 1);
  });
}

for (const [name, picture, reason] of [
  ["a black screen", draw(...plain("black")), /blank/],
  ["the launch screen", launchScreen("96"), /launch screen/],
  ["Android 12's launch screen, with its larger icon", launchScreen("240"), /launch screen/],
  ["a frame in one corner of a black screen", draw(...plain("black"), frame("home"), "-composite"), /blank/],
  ["the floor with nothing on it", draw(frame("unreachable"), "-crop", "100%x20%+0+350"), /no wood/],
  ["a bright wallpaper", draw("-size", "412x915", "gradient:orange-skyblue"), /floor is missing/],
  ["an error in place of a picture", "error: no devices found", /not a picture/],
]) {
  test(`${name} is refused`, () => {
    for (const screen of ["home", "dialog"]) {
      const { status, stderr } = check(screen, picture);
      assert.equal(status, 1);
      assert.match(stderr, reason);
    }
  });
}
