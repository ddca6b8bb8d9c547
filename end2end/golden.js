// Prints the report of crates/golden, from the WebAssembly file that it is given.
/* global WebAssembly */
import { readFile } from "node:fs/promises";
import { argv, stdout } from "node:process";

const module = await WebAssembly.compile(await readFile(argv[2] ?? ""));

// wasm-bindgen leaves imports for its glue to fill. The rules must need nothing from their host.
/** @type {WebAssembly.Imports} */
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = () => {
    throw new Error(`The rules called ${name} on their host.`);
  };
}

const { exports } = await WebAssembly.instantiate(module, imports);
// Until it is bound, an export's name ends in a hash of its crate.
const exported = Object.entries(exports).find(([name]) => name.startsWith("report_byte"));
if (!exported) throw new Error("That file does not export report_byte.");
const reportByte = /** @type {(index: number) => number} */ (exported[1]);
const bytes = [];
for (let byte; (byte = reportByte(bytes.length)) !== 0;) bytes.push(byte);
stdout.write(Uint8Array.from(bytes));
