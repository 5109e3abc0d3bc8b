// The boards kept in this browser, one to a key. Only operations.js changes them.
import { send } from "../core/signals.js";
import { lasting, PREFIX, thisTab } from "../core/storage.js";

/**
 * The flat fields of rulepress/boards/board.py, and the bookkeeping of history.py.
 * @typedef {Record<string, any>} Board
 * @typedef {Record<string, any> & {id: string, rank: number}} Thing a pin, a fighter or a counter
 */

const KEY = "board:";
const CHOSEN = "chosen-board";
/** Known beforehand, so that two tabs which each pin a first thing make one board. */
const FIRST = "0";
export const VERSION = 1;
/** Not counting those that are deleted. */
export const MOST_BOARDS = 50;

/**
 * A record, even that of a deleted board.
 * @param {string} id
 * @returns {Board | null}
 */
export function recordOf(id) {
  const value = /** @type {Board | null} */ (lasting.read(KEY + id));
  return typeof value?.name === "string" ? value : null;
}

function everyId() {
  return lasting.keys(KEY).map((key) => key.slice(KEY.length));
}

/** What is stored for these is no board. Nothing is written over it. */
export function damagedIds() {
  return everyId().filter((id) => !recordOf(id));
}

/**
 * Every readable board, oldest first.
 * @returns {Map<string, Board>}
 */
export function everyBoard({ deleted = false } = {}) {
  return new Map(
    everyId().flatMap((id) => {
      const record = recordOf(id);
      return record && Boolean(record._deleted) === deleted ? [[id, record]] : [];
    }),
  );
}

/**
 * The id of the board in use, which may have no record yet. If the chosen one has been deleted or
 * damaged, in any tab, that is the newest of the others, or else a fresh one on which all tabs agree.
 */
export function chosenId() {
  let id = `${thisTab.read(CHOSEN) ?? lasting.read(CHOSEN) ?? FIRST}`;
  const record = recordOf(id);
  if (record && !record._deleted) return id;
  const taken = everyId();
  if (!taken.includes(id)) return id;
  while (taken.includes(id)) id += "+";
  return [...everyBoard().keys()].at(-1) ?? id;
}

/** @param {string} id */
export function choose(id) {
  [thisTab, lasting].forEach((shelf) => shelf.write(CHOSEN, id));
  send("board");
}

/**
 * A board's pins, fighters or counters, in their order.
 * @param {Board | null} board
 * @param {string} group
 * @returns {Thing[]}
 */
export function thingsOn(board, group) {
  /** @type {Map<string, Thing>} */
  const things = new Map();
  for (const [key, value] of Object.entries(board ?? {})) {
    const [its, id, field] = key.split("/");
    if (its === group && field) things.set(id, { id, rank: 0, ...things.get(id), [field]: value });
  }
  return [...things.values()].sort((a, b) => a.rank - b.rank || (a.id < b.id ? -1 : 1));
}

/**
 * @param {string} id
 * @param {Board} record
 */
export function write(id, record) {
  return lasting.write(KEY + id, record);
}

/** @param {string} id */
export function erase(id) {
  lasting.remove(KEY + id);
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX + KEY)) send("board");
});
