// Reads the Xcode project and the app's bundle as Xcode would, and follows every name in them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { parse as parseOpenStep } from "@bacons/xcode/json";
import { parse as parseScheme } from "@bacons/xcode/scheme";
import { flattenBuildSettings, parse as parseConfig } from "@bacons/xcode/xcconfig";
import { parse as parsePlist } from "plist";

const root = fileURLToPath(new URL("../..", import.meta.url));
const ios = path.join(root, "ios");
const read = (...parts) => fs.readFileSync(path.resolve(ios, ...parts), "utf8");

const { objects, rootObject } = parseOpenStep(read("Alkkagi.xcodeproj/project.pbxproj"));
const project = objects[rootObject];
const target = objects[project.targets[0]];
const phase = (isa) => target.buildPhases.map((id) => objects[id]).find((one) => one.isa === isa);

/** The [id, path] of each source file under a group or file. */
function filesUnder(id, folder = ios) {
  const { children, sourceTree, path: own = "" } = objects[id];
  if (["BUILT_PRODUCTS_DIR", "SDKROOT"].includes(sourceTree)) return [];
  const place = path.join(folder, own);
  return children ? children.flatMap((child) => filesUnder(child, place)) : [[id, place]];
}
const files = new Map(filesUnder(project.mainGroup));

const resources = phase("PBXResourcesBuildPhase")
  .files.map((id) => objects[id].fileRef)
  .flatMap((id) => objects[id].children ?? [id])
  .map((id) => files.get(id));

function resource(ending) {
  const found = resources.find((file) => file.endsWith(ending));
  assert.ok(found, `${ending} is not copied into the app`);
  return found;
}

/** A configuration's build settings, each level over the one below. */
function settingsOf(name) {
  const levels = [project, target].flatMap((owner) => {
    const all = objects[owner.buildConfigurationList].buildConfigurations.map((id) => objects[id]);
    const configuration = all.find((one) => one.name === name);
    assert.ok(configuration, `there is no configuration called ${name}`);
    const base = configuration.baseConfigurationReference;
    return [base ? flattenBuildSettings(parseConfig(read(files.get(base)))) : {}, configuration.buildSettings];
  });
  return Object.assign({}, ...levels);
}
const settings = settingsOf("Release");
const info = parsePlist(read(settings.INFOPLIST_FILE));

function asset(name) {
  const folder = path.join(resource(".xcassets"), name);
  return { folder, ...JSON.parse(read(folder, "Contents.json")) };
}

function png(folder, name) {
  const bytes = fs.readFileSync(path.join(folder, name));
  assert.equal(bytes.toString("latin1", 1, 4), "PNG");
  const opaque = (bytes[25] & 4) === 0 && !bytes.includes("tRNS");
  return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20), opaque };
}

test("the project defines every object that it names, and no other", () => {
  const named = JSON.stringify([rootObject, Object.values(objects)]).match(/\b[0-9A-F]{24}\b/g);
  assert.deepEqual(new Set(named), new Set(Object.keys(objects)));
});

test("every file in the project exists", () => {
  for (const file of files.values()) assert.ok(fs.existsSync(file), `${file} is missing`);
});

test("the build phase runs a script that makes the executable from one of Cargo's programs", () => {
  const { shellScript, outputPaths } = phase("PBXShellScriptBuildPhase");
  const script = path.join(ios, shellScript.match(/\$SRCROOT\/([^"]+)/)[1]);
  fs.accessSync(script, fs.constants.X_OK);
  assert.deepEqual(outputPaths, ["$(TARGET_BUILD_DIR)/$(EXECUTABLE_PATH)"]);
  fs.accessSync(path.join(root, "src/bin", `${read(script).match(/--bin (\S+)/)[1]}.rs`));
});

test("the scheme builds, runs and archives the project's app", () => {
  const scheme = parseScheme(read("Alkkagi.xcodeproj/xcshareddata/xcschemes/Alkkagi.xcscheme"));
  for (const { buildableReference: reference } of [
    scheme.buildAction.entries[0],
    scheme.launchAction.buildableProductRunnable,
    scheme.profileAction.buildableProductRunnable,
  ]) {
    assert.equal(reference.blueprintIdentifier, project.targets[0]);
    assert.equal(reference.buildableName, objects[target.productReference].path);
    assert.equal(reference.referencedContainer, "container:Alkkagi.xcodeproj");
  }
  for (const action of [scheme.launchAction, scheme.profileAction, scheme.archiveAction]) {
    settingsOf(action.buildConfiguration);
  }
});

for (const name of ["Debug", "Release"]) {
  test(`${name} gives a value to every setting in the property lists, and lets cargo write`, () => {
    const given = { EXECUTABLE_NAME: "Xcode's own", ...settingsOf(name) };
    const lists = [given.INFOPLIST_FILE, given.CODE_SIGN_ENTITLEMENTS].map((file) => parsePlist(read(file)));
    for (const [, setting] of JSON.stringify(lists).matchAll(/\$\((\w+)\)/g)) {
      assert.ok(given[setting], `${setting} has no value`);
    }
    assert.equal(given.ENABLE_USER_SCRIPT_SANDBOXING, "NO");
  });
}

test("the app's version is the crate's", () => {
  assert.equal(settings.MARKETING_VERSION, read(root, "Cargo.toml").match(/^version = "(.+)"/m)[1]);
});

test("the scene's delegate is the class that the shell registers", () => {
  const shell = path.join(root, "src/platform/phone/ios");
  const [scene] = info.UIApplicationSceneManifest.UISceneConfigurations.UIWindowSceneSessionRoleApplication;
  const [, name, type] = read(shell, "scene.rs").match(/#\[name = "(\w+)"\]\s+pub struct (\w+)/);
  assert.equal(scene.UISceneDelegateClassName, name);
  assert.match(read(shell, "mod.rs"), new RegExp(`^ +scene::${type}::class\\(\\);`, "m"));
});

test("invites open the app by their scheme and by the configured domain", () => {
  const [, scheme] = read(root, "crates/online/src/protocol/invite/mod.rs").match(/format!\("(\w+):\/\/join/);
  assert.deepEqual(info.CFBundleURLTypes[0].CFBundleURLSchemes, [scheme]);
  const entitlements = parsePlist(read(settings.CODE_SIGN_ENTITLEMENTS));
  assert.deepEqual(entitlements["com.apple.developer.associated-domains"], ["applinks:$(ALKKAGI_DOMAIN)"]);
});

test("each language has the app's name and its reason for using the local network", () => {
  assert.deepEqual(info.CFBundleLocalizations, ["en", "ko"]);
  for (const language of info.CFBundleLocalizations) {
    assert.ok(project.knownRegions.includes(language));
    const text = read(resource(`${language}.lproj/InfoPlist.strings`));
    const strings = parseOpenStep(`{${text}}`);
    for (const key of ["CFBundleDisplayName", "NSLocalNetworkUsageDescription"]) {
      assert.ok(info[key] && strings[key], `${language} has no ${key}`);
      assert.equal(strings[key] === info[key], language === info.CFBundleDevelopmentRegion);
    }
  }
});

test("the icon is 1024 pixels square and opaque, as the App Store demands", () => {
  const { folder, images } = asset(`${settings.ASSETCATALOG_COMPILER_APPICON_NAME}.appiconset`);
  assert.deepEqual(png(folder, images[0].filename), { width: 1024, height: 1024, opaque: true });
});

test("the launch screen's colour exists, and its image is one size at every scale", () => {
  assert.ok(asset(`${info.UILaunchScreen.UIColorName}.colorset`).colors[0].color);
  const { folder, images } = asset(`${info.UILaunchScreen.UIImageName}.imageset`);
  const points = images.map(({ filename, scale }) => png(folder, filename).width / parseInt(scale));
  assert.equal(new Set(points).size, 1);
});

// Rust's standard library imports stat, fstat, fstatat and lstat, which Apple counts as reading timestamps.
test("the privacy manifest declares names and ratings, no tracking, and a reason for reading the app's own files", () => {
  const manifest = parsePlist(read(resource("PrivacyInfo.xcprivacy")));
  assert.equal(manifest.NSPrivacyTracking, false);
  assert.deepEqual(
    manifest.NSPrivacyCollectedDataTypes.map((one) => [
      one.NSPrivacyCollectedDataType,
      one.NSPrivacyCollectedDataTypeTracking,
    ]),
    [
      ["NSPrivacyCollectedDataTypeUserID", false],
      ["NSPrivacyCollectedDataTypeGameplayContent", false],
    ],
  );
  const timestamps = manifest.NSPrivacyAccessedAPITypes.find(
    (one) => one.NSPrivacyAccessedAPIType === "NSPrivacyAccessedAPICategoryFileTimestamp",
  );
  assert.deepEqual(timestamps?.NSPrivacyAccessedAPITypeReasons, ["C617.1"]);
});
