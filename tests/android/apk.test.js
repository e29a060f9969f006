// dist/alkkagi.apk, read back with Android's and LLVM's own tools.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { after, test } from "node:test";

const APK = "dist/alkkagi.apk";
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 26 });
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

const folder = mkdtempSync(`${tmpdir()}/apk-`);
after(() => rmSync(folder, { recursive: true }));
run("unzip", "-q", APK, "-d", folder);
const ABIS = process.env.ABIS.split(" ");
const libraryFor = (abi) => `${folder}/lib/${abi}/libalkkagi_android.so`;
const symbols = (flag, library = libraryFor(ABIS[0])) => run("llvm-nm", "--dynamic", "--just-symbol-name", flag, library).trim().split("\n");

const { packages } = JSON.parse(run("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=aarch64-linux-android"));
const miniquad = readFileSync(`${dirname(packages.find(({ name }) => name === "miniquad").manifest_path)}/src/native/android.rs`, "utf8");
const dex = run("dexdump", `${folder}/classes.dex`);
const methods = all(dex, /\(in L([\w/]+);\)\s+name\s+: '(\w+)'\s+type\s+: '(\(.+)'\s+access\s+: \w+ \((.*)\)/g);

test("it is signed, and under 10 MB for each processor", () => {
  assert.match(run("apksigner", "verify", "--verbose", APK), /^Verifies\n[^]*v3 scheme.*: true/);
  assert.ok(statSync(APK).size < 10_000_000 * ABIS.length, `${statSync(APK).size} bytes`);
});

test("it is packed as Android requires, and lets its compressed libraries be unpacked", () => {
  assert.match(run("unzip", "-v", APK, "resources.arsc"), /Stored/);
  run("zipalign", "-c", "4", APK);
  const manifest = run("aapt2", "dump", "xmltree", "--file", "AndroidManifest.xml", APK);
  assert.match(manifest, /allowBackup/);
  assert.doesNotMatch(manifest, /extractNativeLibs/);
});

test("the manifest targets API 36, launches a class that exists, and asks only for the network and vibration", () => {
  const manifest = run("aapt2", "dump", "badging", APK);
  assert.match(manifest, /sdkVersion:'30'\ntargetSdkVersion:'36'/);
  assert.deepEqual(all(manifest, /uses-permission: name='android.permission.(\w+)'/g).flat(), ["INTERNET", "VIBRATE"]);
  assert.equal(manifest.match(/uses-permission/g).length, 2);
  assert.match(manifest, /uses-gl-es: '0x30000'/);
  assert.deepEqual(all(manifest.match(/native-code:.*/)[0], /'(.+?)'/g).flat(), ABIS);
  assert.doesNotMatch(manifest, /debuggable/);
  const [[activity]] = all(manifest, /launchable-activity: name='(.+?)'/g);
  assert.ok(methods.some(([owner, name]) => owner === activity.replaceAll(".", "/") && name === "onCreate"));
});

for (const abi of ABIS) {
  const library = libraryFor(abi);

  test(`the ${abi} library is aligned to 16 KB`, () => {
    const alignments = all(run("llvm-readelf", "--program-headers", library), /LOAD .* (0x\w+)$/gm).flat();
    assert.deepEqual(new Set(alignments), new Set(["0x4000"]));
  });

  test(`the ${abi} library imports only what Android exports`, () => {
    const needed = all(run("llvm-readelf", "--dynamic", library), /NEEDED.*\[(.+)\]/g).flat();
    const exported = all(readFileSync("android/without-sdk/exports.txt", "utf8"), new RegExp(`^(?:${abi === "armeabi-v7a" ? "armv7 " : ""})?(lib\\w+\\.so) (.+)$`, "gm"));
    const available = exported.filter(([name]) => needed.includes(name)).flatMap(([, names]) => names.split(" "));
    assert.deepEqual(needed.filter((name) => !exported.some(([known]) => known === name)), []);
    assert.deepEqual(symbols("--undefined-only", library).filter((symbol) => !available.includes(symbol)), []);
  });
}

test("each native method in the dex is in the library with the same signature, and the other way round", () => {
  const codes = { jint: "I", jfloat: "F", jobject: "L", JByteArray: "[B", "": "V" };
  const code = (type = "") => codes[type.replace(/.*:|<.*/g, "").trim()];
  const rust = miniquad + readFileSync("src/platform/phone/android.rs", "utf8");
  const defined = all(rust, /fn (Java_\w+)(?:<'a>)?\(([^)]*)\)(?: -> ([^{]+))?/g).map(([name, parameters, result]) => {
    const own = parameters.split(",").filter((parameter) => parameter.trim()).slice(2);
    return `${name}(${own.map(code).join("")})${code(result)}`;
  });
  const declared = methods
    .filter(([, , , access]) => /STATIC NATIVE/.test(access))
    .map(([owner, name, type]) => `Java_${owner.replaceAll("_", "_1").replaceAll("/", "_")}_${name}${type.replace(/L.+?;/g, "L")}`);
  assert.equal(declared.length, methods.filter(([, , , access]) => /NATIVE/.test(access)).length);
  assert.deepEqual(declared.sort(), defined.sort());
  const exported = symbols("--defined-only");
  assert.deepEqual(exported.filter((name) => name.startsWith("Java_")).sort(), declared.map((name) => name.split("(")[0]).sort());
  assert.ok(exported.includes("JNI_OnLoad") && exported.includes("quad_main"));
  assert.match(run("dexdump", "-d", `${folder}/classes.dex`), /const-string v\d+, "alkkagi_android"/);
});

test("the render thread has the method that miniquad calls back", () => {
  const [[name, type]] = all(miniquad, /ACTIVITY,\s*"(showKeyboard)",\s*"(.+?)"/g);
  assert.ok(methods.some((method) => method.slice(0, 3).join() === ["app/alkkagi/RenderThread", name, type].join()));
});
