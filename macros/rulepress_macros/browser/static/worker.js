// Runs the rules module in Pyodide, off the page's thread.

/** @typedef {{runtime: string, rules: string}} Folders */

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const network = fetch.bind(self);
let received = 0;

/** @param {string} address */
async function request(address) {
  const name = address.split("/").at(-1);
  const response = await network(address).catch(() => {
    throw new Error(`${name} could not be fetched: you are offline, or something blocks it.`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}.`);
  return response;
}

/** Passes bytes through, telling the page how many have come. */
function counter() {
  return new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      postMessage({ received });
      controller.enqueue(chunk);
    },
  });
}

/**
 * These files are gzipped whole, which packs far tighter than a zip does, on any host.
 * @param {string} address
 */
async function unpacked(address) {
  const stream = (await request(address)).body?.pipeThrough(counter());
  return await new Response(stream?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()
    .catch(() => {
      throw new Error(
        `${address.split("/").at(-1)} arrived damaged, or the server sent something else.`,
      );
    });
}

/** @param {string} address */
async function machineCode(address) {
  await WebAssembly.compile(EMPTY_MODULE).catch(() => {
    throw new Error(
      "WebAssembly is blocked. The site’s Content-Security-Policy needs 'wasm-unsafe-eval'.",
    );
  });
  const response = await request(address);
  const type = response.headers.get("Content-Type");
  if (type !== "application/wasm") {
    throw new Error(
      `the server sends pyodide.asm.wasm as ${type}, and it must be application/wasm.`,
    );
  }
  response.clone().body?.pipeThrough(counter()).pipeTo(new WritableStream()).catch(() => {});
  return await WebAssembly.compileStreaming(response).catch(() => {
    throw new Error("pyodide.asm.wasm arrived damaged, or this browser is too old to run it.");
  });
}

/** @param {string} address */
function script(address) {
  return import(address).catch(() => {
    throw new Error(
      `${address.split("/").at(-1)} is missing, blocked or not served as JavaScript.`,
    );
  });
}

/** @param {string} runtime */
async function python(runtime) {
  const [loader, glue, lock] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js", "lock.js"].map((name) => script(`${runtime}/${name}`)),
  );
  return await loader.loadPyodide({
    indexURL: runtime,
    createPyodideModule: glue.default,
    lockFileContents: lock.default,
  });
}

/**
 * @param {Folders} folders
 * @returns {Promise<(request: string) => string>}
 */
async function start({ runtime, rules }) {
  const compiled = machineCode(`${runtime}/pyodide.asm.wasm`);
  const library = unpacked(`${runtime}/stdlib.bin`);
  // Pyodide hangs if one of its own downloads fails, and it takes no bytes as options. So it is
  // handed ours, which are checked, through the two calls that it would make.
  self.fetch = async () => new Response(await library);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await compiled,
    instance: await WebAssembly.instantiate(await compiled, imports),
  });
  const [pyodide, module, book] = await Promise.all([
    python(runtime),
    unpacked(`${rules}/module.bin`),
    unpacked(`${rules}/book.bin`),
    compiled,
    library,
  ]);
  pyodide.FS.writeFile("/module.zip", new Uint8Array(module));
  pyodide.FS.writeFile("/book", new Uint8Array(book));
  return pyodide.pyimport("quick_start").start("/module.zip", "/book");
}

start(JSON.parse(self.name)).then((answer) => {
  addEventListener("message", ({ data }) => {
    try {
      postMessage({ answer: answer(data) });
    } catch (error) {
      console.error(error);
      postMessage({
        answer: '{"error": "The roller could not do that. Reload the page and try again."}',
      });
    }
  });
  postMessage({ ready: true });
}, (error) => postMessage({ failed: error instanceof Error ? error.message : `${error}` }));
