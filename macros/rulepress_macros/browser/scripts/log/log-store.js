// The log as it is kept, for every tab and from visit to visit. It lives in IndexedDB, where tabs
// cannot overwrite each other and a long evening cannot crowd the characters out of localStorage.
import { PREFIX } from "../core/storage.js";

/**
 * @typedef {object} Kept
 * @property {string} key tells one record from another before the database has numbered it
 * @property {number} time
 * @property {boolean} undone
 * @property {import("./entries.js").Entry} entry
 */

/** @typedef {{saved: boolean, full: boolean}} Outcome full if the oldest had to make room */

export const MOST_ENTRIES = 2000;
const FORMAT = 1;
const NAME = `${PREFIX}log`;
const otherTabs = new BroadcastChannel(NAME);
/** @type {Kept[]} on their way to the database, or refused by it */
let unsaved = [];
/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {Promise<unknown>} */
let lastSave = Promise.resolve();
/** @type {Promise<Outcome> | null} the write that has yet to begin */
let nextSave = null;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(NAME, FORMAT);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("log", { autoIncrement: true }).createIndex("id", "entry.id");
  const database = await resultOf(request);
  // A tab with a later format must not be kept waiting, and a browser may hang up on an idle one.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(log: IDBObjectStore) => Promise<Result>} work
 * @returns {Promise<Result | null>} null where storage is blocked or full
 */
async function transact(mode, work) {
  try {
    const database = await (connection ??= connect());
    const transaction = database.transaction("log", mode, { durability: "relaxed" });
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    const [result] = await Promise.all([work(transaction.objectStore("log")), finished]);
    if (mode === "readwrite") otherTabs.postMessage("changed");
    return result;
  } catch {
    return null;
  }
}

/** @param {() => unknown} listener */
export function onChangeElsewhere(listener) {
  otherTabs.addEventListener("message", listener);
  // A page that comes back from the browser's history has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

/** @returns {Promise<Outcome>} */
async function saveUnsaved() {
  nextSave = null;
  /** @type {Kept[]} */
  let batch = [];
  const dropped = await transact("readwrite", async (log) => {
    batch = unsaved;
    batch.forEach((kept) => log.add(kept));
    const surplus = await resultOf(log.count()) - MOST_ENTRIES;
    if (surplus <= 0) return 0;
    for (const place of await resultOf(log.getAllKeys(null, surplus))) log.delete(place);
    return surplus;
  });
  if (dropped === null) return { saved: false, full: unsaved.length === MOST_ENTRIES };
  const saved = new Set(batch);
  unsaved = unsaved.filter((kept) => !saved.has(kept));
  return { saved: true, full: dropped > 0 };
}

/**
 * Entries that come during one write share the next, so that the database never falls behind.
 * @param {Kept} kept
 */
export function add(kept) {
  unsaved = [...unsaved, kept].slice(-MOST_ENTRIES);
  nextSave ??= lastSave.then(saveUnsaved);
  lastSave = nextSave;
  return nextSave;
}

/**
 * @param {number} count
 * @returns {Promise<Kept[]>} oldest first
 */
export async function newest(count) {
  const saved = await transact("readonly", async (log) => {
    const [first] = (await resultOf(log.getAllKeys())).slice(-count);
    return first ? resultOf(log.getAll(IDBKeyRange.lowerBound(first))) : [];
  });
  const byKey = new Map([...saved ?? [], ...unsaved].map((kept) => [kept.key, kept]));
  return [...byKey.values()].slice(-count);
}

/**
 * @param {string | number} id
 * @param {boolean} undone
 */
export function setUndone(id, undone) {
  for (const kept of unsaved) if (kept.entry.id === id) kept.undone = undone;
  return transact("readwrite", async (log) => {
    for (const place of await resultOf(log.index("id").getAllKeys(id))) {
      log.put({ ...await resultOf(log.get(place)), undone }, place);
    }
  });
}

/** @param {string} id */
export function remove(id) {
  unsaved = unsaved.filter(({ entry }) => entry.id !== id);
  return transact("readwrite", async (log) => {
    for (const place of await resultOf(log.index("id").getAllKeys(id))) log.delete(place);
  });
}

/** @returns {Promise<(() => Promise<unknown>) | null>} a way to put back what went, if any did */
export async function clear() {
  await lastSave;
  const refused = unsaved;
  unsaved = [];
  const removed = await transact("readwrite", (log) => {
    const reading = Promise.all([resultOf(log.getAllKeys()), resultOf(log.getAll())]);
    log.clear();
    return reading;
  });
  const [places, records] = removed ?? [[], []];
  if (!records.length && !refused.length) return null;
  return () => {
    unsaved = [...refused, ...unsaved];
    return transact(
      "readwrite",
      (log) => Promise.all(places.map((place, at) => resultOf(log.put(records[at], place)))),
    );
  };
}
