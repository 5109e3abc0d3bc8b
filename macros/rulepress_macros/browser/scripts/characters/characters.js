// Who is in play for each class: a stored character, a guest from a link, or the class's sample.
import { inTurn, waiting } from "./operations.js";
import { send } from "../core/signals.js";
import { lasting, thisTab } from "../core/storage.js";
import * as stored from "./character-store.js";

/**
 * @typedef {import("./character-store.js").Character} Character
 * @typedef {object} Guest
 * @property {[string, string][]} link
 * @property {Character} [record]
 * @property {string[]} [problems]
 * @property {string} [owner] the stored character of which it is an earlier state
 */

export const SAMPLE = "";
export const GUEST = "guest";

export class Seat {
  /** @type {Guest | null} */
  guest = null;
  /** The level being looked at, if it is not the character's own. */
  preview = "";
  /** May be that of a deleted character, or of one whose first operation is under way. */
  chosen;

  /** @param {string} classKey empty for characters of no class */
  constructor(classKey) {
    this.classKey = classKey;
    const key = `chosen:${classKey}`;
    const last = lasting.read(key);
    const usable = stored.recordOf(`${last}`)?._deleted ? null : last;
    this.chosen = `${thisTab.read(key) ?? usable ?? [...this.party().keys()].at(-1) ?? SAMPLE}`;
  }

  /**
   * The stored characters of this class.
   * @param {{deleted?: boolean}} [which]
   */
  party(which) {
    return new Map([...stored.everyone(which)].filter(([, one]) => one.class === this.classKey));
  }

  /** The chosen character's stored record, even if it is deleted. */
  get record() {
    return stored.recordOf(this.chosen);
  }

  /** Whose figures the page shows; null for the sample. */
  get character() {
    return this.chosen === GUEST ? this.guest?.record ?? null : stored.read(this.chosen);
  }

  /** Whether the one shown is still being made, so that rolling it afresh costs no play. */
  get isMaking() {
    const { record, chosen } = this;
    if (record) {
      return Boolean(record._making) && !record._deleted && record.class === this.classKey;
    }
    return chosen !== GUEST &&
      !waiting().some(({ target, operation }) => target === chosen && operation.link);
  }

  /** Who comes into play if the chosen character goes: the one before, or else the newest. */
  get successor() {
    const before = `${thisTab.read(`before:${this.classKey}`)}`;
    const party = [...this.party().keys()];
    const here = [...party, SAMPLE, ...this.guest ? [GUEST] : []];
    return here.includes(before) ? before : party.at(-1) ?? SAMPLE;
  }

  /** What a request needs to know of this seat. */
  get context() {
    return { class: this.classKey, character: this.character, level: this.preview };
  }

  /**
   * @param {string} id
   * @param {{quietly?: boolean}} [manner]
   */
  choose(id, { quietly = false } = {}) {
    if (id !== this.chosen) thisTab.write(`before:${this.classKey}`, this.chosen);
    this.chosen = id;
    this.preview = "";
    if (id !== GUEST) {
      [thisTab, lasting].forEach((shelf) => shelf.write(`chosen:${this.classKey}`, id));
      lasting.write("last-class", this.classKey);
    }
    if (!quietly) send("character");
  }
}

/** @type {Map<string, Seat>} */
const seats = new Map();

/** @param {string} classKey */
export function seatFor(classKey) {
  const seat = seats.get(classKey) ?? new Seat(classKey);
  seats.set(classKey, seat);
  return seat;
}

/**
 * A page follows the reader's character only where it says whose odds it shows. The book's own
 * rolls, whose class is empty, follow whoever is in play.
 * @param {string | undefined} classKey
 */
export function seatOnPage(classKey) {
  if (classKey === undefined) return null;
  const ofClass = `[data-class="${CSS.escape(classKey)}"]`;
  if (document.querySelector(`rp-character${ofClass}`)) return seatFor(classKey);
  if (!document.querySelector(`[data-whose]${ofClass}`)) return null;
  if (classKey) return seatFor(classKey);
  const inPlay = seatFor(classInPlay());
  return inPlay.character ? inPlay : seatFor("");
}

function classInPlay() {
  const panel = document.querySelector("rp-character")?.getAttribute("data-class");
  return String(panel ?? lasting.read("last-class") ?? "");
}

/** For a page that names no class. It may have been made in another tab since this one opened. */
export function characterInPlay() {
  return inTurn(() => seatFor(classInPlay()).character ?? new Seat(classInPlay()).character);
}

/**
 * The character for a request, once any edits under way are done.
 * @param {string | undefined} classKey
 */
export async function context(classKey) {
  const seat = seatOnPage(classKey);
  return seat ? await inTurn(() => seat.context) : { class: classKey };
}
