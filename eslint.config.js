import js from "@eslint/js";
import globals from "globals";

const miniquad = { importObject: "readonly", wasm_memory: "writable", wasm_exports: "writable", add_missing_functions_stabs: "readonly" };

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  // Safari 15 has all of ES2021, and only part of ES2022. tsconfig.json holds the library to the same year.
  { files: ["web/**"], languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, ...miniquad } } },
  { files: ["*.js", "benches/**", "scripts/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
