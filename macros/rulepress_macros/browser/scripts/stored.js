// The characters kept in this browser, one to a key, so that tabs never overwrite each other's.
import { send } from "./signals.js";
import { lasting, PREFIX } from "./storage.js";

/**
 * The flat fields of rulepress/characters/records.py.
 * @typedef {Record<string, string | number | boolean | null>} Character
 */

const KEY = "character:";
let made = 0;

/**
 * @param {string} id
 * @returns {Character | null}
 */
export function read(id) {
  const value = /** @type {Character | null} */ (lasting.read(KEY + id));
  return typeof value?.class === "string" ? value : null;
}

/** Every readable character, oldest first. The others are left as they are. */
export function everyone() {
  /** @type {Map<string, Character>} */
  const found = new Map();
  for (const id of lasting.keys(KEY).map((key) => key.slice(KEY.length))) {
    const character = read(id);
    if (character) found.set(id, character);
    else lasting.warn("A stored character is corrupt and cannot be shown. The others are safe.");
  }
  return found;
}

/**
 * Changes only these fields, on whatever is stored at this moment.
 * @param {string} id
 * @param {Character} changes
 */
export function update(id, changes) {
  lasting.write(KEY + id, { ...read(id), ...changes });
}

/** @param {Character} character */
export function add(character) {
  const id = `${Date.now()}-${`${made++}`.padStart(4, "0")}-${
    crypto.getRandomValues(new Uint32Array(1))
  }`;
  update(id, character);
  return id;
}

/** @param {string} id */
export function remove(id) {
  lasting.remove(KEY + id);
}

addEventListener("storage", (event) => {
  const { key } = /** @type {StorageEvent} */ (event);
  if (key === null || key.startsWith(PREFIX + KEY)) send("character");
});
