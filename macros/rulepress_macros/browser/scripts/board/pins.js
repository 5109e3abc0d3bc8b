// A board's pins as the reader has left them, whether or not Python has yet heard of it.
import { recordOf, thingsOn } from "./board-store.js";
import { waiting } from "./operations.js";

/**
 * The fields of rulepress/boards/pins.py.
 * @typedef {object} Pin
 * @property {string} id
 * @property {number} rank
 * @property {string} address
 * @property {string} roll
 * @property {string} title
 * @property {string} note
 * @property {boolean} is_folded
 */

/**
 * @param {Record<string, any>} fields as stored, so of any type
 * @returns {Pin}
 */
function pinFrom({ id, rank, address, roll, title, note, is_folded }) {
  /** @param {unknown} value */
  const text = (value) => typeof value === "string" ? value : "";
  const words = { address: text(address), roll: text(roll), title: text(title), note: text(note) };
  return { id, rank, ...words, is_folded: Boolean(is_folded) };
}

/**
 * The pins that a step of a board's history took away.
 * @param {import("./board-store.js").Board | null} record
 * @param {string} stepId
 */
function removedBy(record, stepId) {
  const steps = Array.isArray(record?._history) ? record._history : [];
  const changes = Object.entries(steps.find((step) => step?.id === stepId)?.changes ?? {});
  const gone = changes.flatMap(([key, pair]) => pair?.[1] === null ? [[key, pair[0]]] : []);
  return thingsOn(Object.fromEntries(gone), "pin").map(pinFrom);
}

/**
 * The stored pins, with the waiting orders to pin and unpin laid over them. A waiting pin already
 * has the id that it will keep.
 * @param {string} boardId
 * @returns {Pin[]}
 */
export function pinsOf(boardId) {
  const record = recordOf(boardId);
  const applied = Array.isArray(record?._applied) ? record._applied : [];
  let pins = thingsOn(record, "pin").map(pinFrom);
  /** @type {Map<string, Pin[]>} by the order that removed them */
  const removed = new Map();
  for (const { target, operation: { id, kind, thing, value } } of waiting()) {
    if (target !== boardId || applied.includes(id)) continue;
    if (kind === "unpin") {
      removed.set(id, pins.filter((pin) => pin.id === thing));
      pins = pins.filter((pin) => pin.id !== thing);
    } else if (kind === "undo") {
      const back = removed.get(value) ?? removedBy(record, value);
      pins = [...pins, ...back.filter((one) => !pins.some((pin) => pin.id === one.id))];
      pins.sort((one, other) => one.rank - other.rank);
    }
    if (kind !== "pin") continue;
    const added = pinFrom({ ...value, id, rank: (pins.at(-1)?.rank ?? 0) + 1 });
    /** @param {Pin} pin */
    const isSame = (pin) =>
      pin.id === id || (pin.address && pin.address === added.address && pin.roll === added.roll);
    if (!pins.some(isSame)) pins.push(added);
  }
  return pins;
}
