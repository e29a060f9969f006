// Prints the hashes from a wasm build of examples/fingerprint.rs: the three published, then the computer's.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
for (const name of ["fingerprint", "seeded", "boards", "computer"]) {
  console.log(BigInt.asUintN(64, instance.exports[name]()).toString(16).padStart(16, "0"));
}
