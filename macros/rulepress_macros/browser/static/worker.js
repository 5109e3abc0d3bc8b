// Runs the rules module in Pyodide, off the page's thread.

/**
 * @typedef {object} Orders
 * @property {string} runtime the folder of Python
 * @property {string} rules the folder of the rules
 * @property {object} device parts of the page's `navigator`
 */

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const TOO_OLD = "this browser is too old. It needs Safari 16.4, Chrome 112 or Firefox 121.";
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
 * The large files are packed by the build, so that no host need compress them or know their type.
 * The format is zlib's, since a host that recognises gzip may have the browser unpack it first.
 * @template Result
 * @param {string} address
 * @param {string} type
 * @param {(response: Response) => Promise<Result>} read
 */
async function unpacked(address, type, read) {
  const packed = (await request(address)).body?.pipeThrough(counter());
  const stream = packed?.pipeThrough(new DecompressionStream("deflate"));
  return await read(new Response(stream, { headers: { "Content-Type": type } })).catch((error) => {
    throw new Error(
      error instanceof WebAssembly.CompileError
        ? TOO_OLD
        : `${address.split("/").at(-1)} arrived damaged, or the server sent something else.`,
    );
  });
}

/** @param {string} address */
function archive(address) {
  return unpacked(address, "application/octet-stream", (response) => response.arrayBuffer());
}

/** @param {string} address */
async function machineCode(address) {
  await WebAssembly.compile(EMPTY_MODULE).catch(() => {
    throw new Error(
      "WebAssembly is blocked. The site’s Content-Security-Policy needs 'wasm-unsafe-eval'.",
    );
  });
  return await unpacked(address, "application/wasm", WebAssembly.compileStreaming);
}

/** @param {string} address */
function script(address) {
  return import(address).catch(() => {
    throw new Error(
      `${address.split("/").at(-1)} is missing, blocked or not served as JavaScript.`,
    );
  });
}

/**
 * Pyodide's megabyte of JavaScript. The plain copy is for a Content-Security-Policy with no blob:.
 * @param {string} runtime
 */
async function glueCode(runtime) {
  const code = await unpacked(`${runtime}/glue.bin`, "text/javascript", (one) => one.blob());
  const address = URL.createObjectURL(code);
  return await import(address)
    .catch(() => script(`${runtime}/glue.js`))
    .finally(() => URL.revokeObjectURL(address));
}

/** @param {string} runtime */
async function python(runtime) {
  const [glue, loader, lock] = await Promise.all([
    glueCode(runtime),
    script(`${runtime}/pyodide.js`),
    script(`${runtime}/lock.js`),
  ]);
  return await loader.loadPyodide({
    indexURL: runtime,
    createPyodideModule: glue.default,
    lockFileContents: lock.default,
  });
}

/**
 * @param {Orders} orders
 * @returns {Promise<(request: string) => string>}
 */
async function start({ runtime, rules, device }) {
  if (typeof WebAssembly === "undefined") {
    throw new Error("WebAssembly is turned off in this browser, as it is in Lockdown Mode.");
  }
  if (typeof DecompressionStream === "undefined") throw new Error(TOO_OLD);
  // Pyodide guards iOS against a crash, and knows an iPad by touch points that a worker cannot see.
  for (const [name, value] of Object.entries(device)) {
    Object.defineProperty(navigator, name, { value });
  }
  const compiled = machineCode(`${runtime}/python.bin`);
  const library = archive(`${runtime}/stdlib.bin`);
  // Pyodide hangs if one of its own downloads fails, and it takes no bytes as options. So it is
  // handed ours, which are checked, through the two calls that it would make.
  self.fetch = async () => new Response(await library);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await compiled,
    instance: await WebAssembly.instantiate(await compiled, imports),
  });
  const [pyodide, module, book] = await Promise.all([
    python(runtime),
    archive(`${rules}/module.bin`),
    archive(`${rules}/book.bin`),
    compiled,
    library,
  ]);
  pyodide.FS.writeFile("/modules", new Uint8Array(module));
  pyodide.FS.writeFile("/book", new Uint8Array(book));
  return pyodide.pyimport("quick_start").start("/modules", "/book");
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
