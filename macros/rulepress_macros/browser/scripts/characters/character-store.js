// The characters kept in this browser, one to a key. Only operations.js writes them.
import { send } from "../core/signals.js";
import { lasting, PREFIX } from "../core/storage.js";

/**
 * The flat fields of rulepress/characters/records.py, and the bookkeeping of history.py.
 * @typedef {Record<string, any>} Character
 */

const KEY = "character:";

/**
 * A record, even that of a deleted character.
 * @param {string} id
 * @returns {Character | null}
 */
export function recordOf(id) {
  const value = /** @type {Character | null} */ (lasting.read(KEY + id));
  return typeof value?.class === "string" ? value : null;
}

/** @param {string} id */
export function read(id) {
  const record = recordOf(id);
  return record?._deleted ? null : record;
}

/**
 * Every readable character, oldest first. The others are left as they are.
 * @param {{deleted?: boolean}} [which]
 */
export function everyone({ deleted = false } = {}) {
  /** @type {Map<string, Character>} */
  const found = new Map();
  for (const id of lasting.keys(KEY).map((key) => key.slice(KEY.length))) {
    const record = recordOf(id);
    if (!record) {
      lasting.warn("A stored character is corrupt and cannot be shown. The others are safe.");
    } else if (Boolean(record._deleted) === deleted) found.set(id, record);
  }
  return found;
}

/**
 * A different label for each. XP tells an old copy from the one in play, or else a number does.
 * @param {Map<string, Character>} [party]
 */
export function labels(party = everyone()) {
  /** @param {Character} one */
  const plain = (one) => `${one.name || "Unnamed"}${"level" in one ? `, level ${one.level}` : ""}`;
  const members = [...party.values()];
  /** @type {Map<string, string>} */
  const found = new Map();
  const taken = new Set();
  for (const [id, one] of party) {
    const differs = members.some((other) => other.xp !== one.xp && plain(other) === plain(one));
    const stem = plain(one) + (differs ? `, ${Number(one.xp).toLocaleString("en")} XP` : "");
    let label = stem;
    for (let copy = 2; taken.has(label); copy++) label = `${stem} (${copy})`;
    taken.add(label);
    found.set(id, label);
  }
  return found;
}

/**
 * @param {string} id
 * @param {Character} record
 */
export function write(id, record) {
  lasting.write(KEY + id, record);
}

/** @param {string} id */
export function erase(id) {
  lasting.remove(KEY + id);
}

addEventListener("storage", (event) => {
  const { key } = /** @type {StorageEvent} */ (event);
  if (key === null || key.startsWith(PREFIX + KEY)) send("character");
});
