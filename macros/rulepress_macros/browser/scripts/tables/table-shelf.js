// The records of random tables: this page's own, and the whole book's when another is needed.
import { part, parts } from "../core/dom.js";

/** @typedef {{key: string, links: string[]}} TableRecord rulepress/random_tables has the rest */

/** @type {WeakMap<Element, TableRecord>} */
const parsed = new WeakMap();
/** @type {{address: string, records: Promise<Record<string, TableRecord>>} | null} */
let shelf = null;

/** @param {string} key */
export function controlsOf(key) {
  return parts(document, "rp-table").filter((one) => one.dataset.key === key);
}

/** @param {string} key */
function onPage(key) {
  const holder = part(document, `[data-record][data-key="${CSS.escape(key)}"]`);
  if (holder && !parsed.has(holder)) parsed.set(holder, JSON.parse(holder.dataset.record ?? ""));
  return parsed.get(holder);
}

/**
 * Fetches the book's tables once, if this page can lead to them. A failure is tried again later.
 * @returns {Promise<Record<string, TableRecord>>}
 */
export function fetchShelf() {
  const path = parts(document, "[data-shelf]")[0]?.dataset.shelf;
  if (!path) return Promise.resolve({});
  const address = new URL(path, location.href).href;
  if (shelf?.address === address) return shelf.records;
  const records = fetch(address).then((response) => response.json()).catch(() => {
    shelf = null;
    return {};
  });
  shelf = { address, records };
  return records;
}

/**
 * The records of some tables and of all that they link to, as a request's `tables`.
 * @param {string[]} keys
 */
export async function tablesFor(keys) {
  /** @type {Record<string, TableRecord>} */
  const records = {};
  const wanted = new Set(keys);
  let fetched = null;
  for (const key of wanted) {
    /** @type {TableRecord | undefined} */
    const record = onPage(key) ?? (await (fetched ??= fetchShelf()))[key];
    if (!record) continue;
    records[key] = record;
    record.links.forEach((link) => wanted.add(link));
  }
  return records;
}
