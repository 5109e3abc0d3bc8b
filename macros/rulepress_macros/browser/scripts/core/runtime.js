// The page's line to Python. Requests made before it is ready wait their turn.
import { part } from "./dom.js";
import { notify, TRAY, withdraw } from "./notices.js";
import { FIRST_PAGE } from "./settings.js";

/**
 * A JSON object; rulepress/requests says what each holds.
 * @typedef {Record<string, any>} Message
 */

/**
 * What head-start.js leaves for this module.
 * @typedef {object} Starter
 * @property {boolean} savingData
 * @property {(onmessage: (event: MessageEvent) => void, onerror: () => void) => Worker} take
 */

const { rulepressWorker } =
  /** @type {{rulepressWorker: Starter}} */ (/** @type {unknown} */ (globalThis));
export const { savingData } = rulepressWorker;
// Milliseconds without a sign of life. An old phone is silent for long once it has every byte.
const PATIENCE = { downloading: 20_000, starting: 120_000 };
const FIRST_ROLL = 1000; // milliseconds for which other downloads go on waiting
const progress = part(TRAY, "progress");
/** @type {{request: string, resolve: (answer: Message) => void}[]} */
const waiting = [];
/** @type {Worker | null} */
let worker = null;
let running = false;
let failed = false;
let watchdog = 0;
let announceReady = () => {};

/** @type {Promise<void>} */
export const ready = new Promise((resolve) => announceReady = resolve);

/** @param {string} cause */
function fail(cause) {
  clearTimeout(watchdog);
  worker?.terminate();
  worker = null;
  running = false;
  failed = true;
  progress.hidden = true;
  notify("runtime", `The roller could not start: ${cause}`, { Retry: load });
}

/** @param {number} received bytes */
function expectNews(received) {
  clearTimeout(watchdog);
  watchdog = received < FIRST_PAGE.bytes
    ? setTimeout(() => fail("the download stalled. Check your connection."), PATIENCE.downloading)
    : setTimeout(() => fail("it took too long. Close other tabs and apps."), PATIENCE.starting);
}

/** @param {MessageEvent} event */
function receive({ data }) {
  if (data.answer) return waiting.shift()?.resolve(JSON.parse(data.answer));
  if (data.failed) return fail(data.failed);
  if (data.received) {
    progress.setAttribute("value", `${0.9 * data.received / FIRST_PAGE.bytes}`);
    return expectNews(data.received);
  }
  clearTimeout(watchdog);
  running = true;
  progress.hidden = true;
  withdraw("runtime");
  TRAY.dataset.ready = "";
  for (const { request } of waiting) worker?.postMessage(request);
  announceReady();
  setTimeout(() => dispatchEvent(new Event("rp-started")), FIRST_ROLL); // for head-start.js
}

/** Starts Python, unless it has started. */
export function load() {
  if (worker) return;
  failed = false;
  withdraw("runtime");
  TRAY.hidden = progress.hidden = false;
  progress.setAttribute("value", "0");
  try {
    worker = rulepressWorker.take(
      receive,
      () => fail("worker.js is missing, blocked or not served as JavaScript."),
    );
  } catch {
    return fail("this browser, or the site’s Content-Security-Policy, forbids workers.");
  }
  expectNews(0);
}

/** Starts Python ahead of need, unless the reader is saving data. */
export function prepare() {
  if (worker || failed) return;
  if (!savingData) return load();
  notify("runtime", "Data saver is on, so the roller loads when you first use it.", {
    "Load now": load,
  });
}

/**
 * Asks without starting Python: for figures that nobody has tapped for.
 * @param {Message} request
 * @returns {Promise<Message>}
 */
export function askWhenReady(request) {
  return new Promise((resolve) => {
    waiting.push({ request: JSON.stringify(request), resolve });
    if (running) worker?.postMessage(waiting.at(-1)?.request);
  });
}

/** @param {Message} request */
export function ask(request) {
  if (!failed) load();
  if (worker && !running) notify("runtime", "Loading the roller. Your turn is next.", {});
  return askWhenReady(request);
}

/**
 * Wraps a refresh so that calls made while it runs collapse into one more run.
 * @param {() => Promise<void>} refresh
 */
export function latestOnly(refresh) {
  let busy = false;
  let stale = false;
  return async () => {
    stale = true;
    if (busy) return;
    busy = true;
    try {
      while (stale) {
        stale = false;
        await refresh();
      }
    } finally {
      busy = false;
    }
  };
}
