// The browser's storage, which may be blocked, full or corrupt. What it will not take is held in
// memory, so everything goes on working until the tab closes.
import { notify } from "./notices.js";
import { FIRST_PAGE, STORED_AS } from "./settings.js";

// Several rulebooks can share an origin, as they do on GitHub Pages.
export const PREFIX = `rulepress:${STORED_AS}:`;

const TAB = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
let made = 0;

/** For a record or an operation. They sort in the order in which they were made. */
export function newId() {
  return `${Date.now()}-${`${made++}`.padStart(6, "0")}-${TAB}`;
}

export class Shelf {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  /** @type {Set<string>} */
  #reported = new Set();
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /** Whether a reload would lose anything. */
  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** @param {string} text */
  warn(text) {
    if (!this.#reported.has(text)) notify("storage", text);
    this.#reported.add(text);
  }

  /**
   * @template Result
   * @param {(storage: Storage) => Result} use
   */
  #attempt(use) {
    try {
      return use(globalThis[this.#area]);
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      if (this.#area === "sessionStorage") return undefined; // only the log and options are lost
      const trouble = full
        ? "This browser’s storage is full, so changes last only until the page is reloaded."
        : "This browser’s storage is blocked, so changes last only until the page is reloaded.";
      const advice = FIRST_PAGE.board
        ? "Export your character or your boards to keep them."
        : "Export your character to keep it.";
      this.warn(`${trouble} ${advice}`);
    }
  }

  /** @param {string} start */
  keys(start) {
    const stored = this.#attempt((storage) => Object.keys(storage)) ?? [];
    const own = stored.filter((key) => key.startsWith(PREFIX)).map((key) =>
      key.slice(PREFIX.length)
    );
    return [...new Set([...own, ...this.#unsaved.keys()])].filter((key) => key.startsWith(start))
      .sort();
  }

  /**
   * @param {string} key
   * @returns {unknown} null where the value is missing or is not JSON
   */
  read(key) {
    const text = this.#unsaved.get(key) ??
      this.#attempt((storage) => storage.getItem(PREFIX + key));
    try {
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} false if it is only held in memory
   */
  write(key, value) {
    const text = JSON.stringify(value);
    this.#unsaved.set(key, text);
    this.#attempt((storage) => {
      storage.setItem(PREFIX + key, text);
      this.#unsaved.delete(key);
    });
    return !this.#unsaved.has(key);
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
  }
}

export const lasting = new Shelf("localStorage");
export const thisTab = new Shelf("sessionStorage");
