// A board's pins as the reader has left them, whether or not Python has yet heard of it.
import { recordOf, thingsOn } from "./board-store.js";
import { waiting } from "./operations.js";

/**
 * The fields of rulepress/boards/pins.py.
 * @typedef {object} Pin
 * @property {string} id
 * @property {number} rank
 * @property {string} address
 * @property {string} bearings
 * @property {string} roll
 * @property {string} title
 * @property {string} note
 * @property {boolean} is_folded
 */

/**
 * @param {Record<string, any>} fields as stored, so of any type
 * @returns {Pin}
 */
function pinFrom({ id, rank, address, bearings, roll, title, note, is_folded }) {
  /** @param {unknown} value */
  const text = (value) => typeof value === "string" ? value : "";
  const words = { address: text(address), roll: text(roll), title: text(title), note: text(note) };
  return { id, rank, ...words, bearings: text(bearings), is_folded: Boolean(is_folded) };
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
 * @param {Pin} one
 * @param {Pin} other
 */
function isSame(one, other) {
  const marks = /** @type {const} */ (["address", "bearings", "roll"]);
  return one.id === other.id || (one.address && marks.every((mark) => one[mark] === other[mark]));
}

/**
 * The stored pins, with the waiting orders laid over them, so that a tap shows before Python
 * starts. A waiting pin already has the id that it will keep.
 * @param {string} boardId
 * @returns {Pin[]}
 */
export function pinsOf(boardId) {
  const record = recordOf(boardId);
  const applied = Array.isArray(record?._applied) ? record._applied : [];
  const pins = thingsOn(record, "pin").map(pinFrom);
  /** @type {Map<string, Pin[]>} by the order that removed them */
  const removed = new Map();
  for (const { target, operation: { id, kind, thing, value } } of waiting()) {
    if (target !== boardId || applied.includes(id)) continue;
    const pin = pins.find((one) => one.id === thing);
    if (kind === "pin") {
      const added = pinFrom({
        ...value,
        id,
        rank: Math.max(0, ...pins.map((one) => one.rank)) + 1,
      });
      if (!pins.some((one) => isSame(one, added))) pins.push(added);
    } else if (kind === "undo") {
      for (const back of removed.get(value) ?? removedBy(record, value)) {
        if (pins.some((one) => isSame(one, back))) continue;
        pins.splice(pins.findLastIndex(({ rank }) => rank <= back.rank) + 1, 0, back);
      }
    }
    if (!pin) continue;
    if (kind === "fold_pin") pin.is_folded = Boolean(value);
    if (kind === "write_note") pin.note = `${value}`;
    if (kind === "unpin") removed.set(id, pins.splice(pins.indexOf(pin), 1));
    if (kind === "move_pin") {
      pins.splice(pins.indexOf(pin), 1);
      const following = pins.findIndex((one) => one.id === value);
      pins.splice(following < 0 ? pins.length : following, 0, pin);
    }
  }
  return pins;
}
