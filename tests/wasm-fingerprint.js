// Prints the hashes from a wasm build of examples/fingerprint.rs: the two published, then the computer's.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
for (const hash of [instance.exports.fingerprint(), instance.exports.seeded(), instance.exports.computer()]) {
  console.log(BigInt.asUintN(64, hash).toString(16).padStart(16, "0"));
}
