// Writes the package's vendor folder. Bytecode must come from the Python that will run it, so
// Pyodide itself traces and compiles what the page imports (precompile.py).
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { zlib } from "libdeflate";
import { loadPyodide } from "pyodide";

const VENDOR = resolve("../rulepress_macros/vendor");
const FONT = "node_modules/@fontsource/libertinus-serif";
// Some hosts serve .mjs with a type that browsers refuse; all of them know .js.
const COPIED = { "pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "glue.js" };
// Packed here, since some hosts compress nothing and some refuse or mistype .wasm.
const PACKED = { "pyodide.asm.wasm": "python.bin", "pyodide.asm.mjs": "glue.bin" };
const EFFORT = 10; // 4% smaller than zlib's own best, in two seconds

rmSync(VENDOR, { recursive: true, force: true });
mkdirSync(`${VENDOR}/runtime`, { recursive: true });
for (const [source, target] of Object.entries(COPIED)) {
  cpSync(`node_modules/pyodide/${source}`, `${VENDOR}/runtime/${target}`, { dereference: true });
}
for (const [source, target] of Object.entries(PACKED)) {
  const content = readFileSync(`node_modules/pyodide/${source}`);
  writeFileSync(`${VENDOR}/runtime/${target}`, zlib(content, EFFORT));
}
// The stock lock file lists hundreds of packages that the page never loads.
const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf-8"));
writeFileSync(
  `${VENDOR}/runtime/lock.js`,
  `export default ${JSON.stringify({ info, packages: {} })};\n`,
);
cpSync("NOTICE.txt", `${VENDOR}/runtime/NOTICE.txt`);
cpSync(`${FONT}/LICENSE`, `${VENDOR}/fonts/LICENSE.txt`);
for (const subset of ["latin", "latin-ext"]) {
  for (const face of ["400-normal", "400-italic", "600-normal"]) {
    const name = `libertinus-serif-${subset}-${face}.woff2`;
    cpSync(`${FONT}/files/${name}`, `${VENDOR}/fonts/${name}`);
  }
}

/**
 * @param {string} script
 * @param {string} [stdLibURL]
 */
async function runInPyodide(script, stdLibURL) {
  // Tracebacks keep their lines but not their columns, which were a tenth of the bytecode.
  const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/rules", resolve("../../rules_src"));
  pyodide.mountNodeFS("/stand-ins", resolve("stand-ins"));
  pyodide.mountNodeFS("/vendor", VENDOR);
  // Not runPython, which the stand-ins leave out.
  pyodide.pyimport("builtins").exec(readFileSync(script, "utf-8"), pyodide.toPy({}));
}

await runInPyodide("substitute.py");
await runInPyodide("precompile.py", `${VENDOR}/library.zip`);
writeFileSync(`${VENDOR}/runtime/stdlib.bin`, zlib(readFileSync(`${VENDOR}/stdlib.zip`), EFFORT));
rmSync(`${VENDOR}/library.zip`);
rmSync(`${VENDOR}/stdlib.zip`);
