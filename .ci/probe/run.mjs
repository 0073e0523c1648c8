// Runs the probe's wasm32 build as if it were a program: `node run.mjs probe.wasm < FILE`.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
for (const byte of readFileSync(0)) instance.exports.push(byte);
console.log(BigInt.asUintN(64, instance.exports.last_checksum()).toString(16).padStart(16, "0"));
