// Who is in play for each class: a stored character, a guest from a link, or the class's sample.
import { send } from "./signals.js";
import { lasting, thisTab } from "./storage.js";
import * as stored from "./stored.js";

/** @typedef {import("./stored.js").Character} Character */

export const SAMPLE = "";
export const GUEST = "guest";

export class Seat {
  /** @type {Character | null} never stored until the reader keeps it */
  guest = null;
  /** The level being looked at, if it is not the character's own. */
  preview = "";
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #id;

  /** @param {string} classKey */
  constructor(classKey) {
    this.classKey = classKey;
    const key = `chosen:${classKey}`;
    this.#id = `${
      thisTab.read(key) ?? lasting.read(key) ?? [...this.party.keys()].at(-1) ?? SAMPLE
    }`;
  }

  /** The stored characters of this class. */
  get party() {
    return new Map([...stored.everyone()].filter(([, one]) => one.class === this.classKey));
  }

  /** Each character's id and label. XP tells an old copy from the one in play. */
  get choices() {
    const party = [...this.party];
    const choices = party.map(([id, { name, level, xp }]) => {
      const twins = party.filter(([, one]) => one.name === name && one.level === level);
      const detail = twins.length > 1 && xp ? `, ${xp.toLocaleString("en")} XP` : "";
      return [id, `${name || "Unnamed"}, level ${level}${detail}`];
    });
    if (this.guest) {
      choices.push([GUEST, `${this.guest.name || "Unnamed"} (from a link, not kept)`]);
    }
    return choices;
  }

  get character() {
    return this.#id === GUEST ? this.guest : stored.read(this.#id);
  }

  get id() {
    return this.character ? this.#id : SAMPLE;
  }

  /** What a request needs to know of this seat. */
  get context() {
    return { class: this.classKey, character: this.character, level: this.preview };
  }

  /** @param {string} id */
  choose(id) {
    this.#id = id;
    this.preview = "";
    if (id !== GUEST) {
      [thisTab, lasting].forEach((shelf) => shelf.write(`chosen:${this.classKey}`, id));
    }
    send("character");
  }

  /**
   * Editing the sample makes a character of the reader's own.
   * @param {Character} changes
   * @param {Character} whole
   */
  change(changes, whole) {
    if (this.id === SAMPLE) return this.choose(stored.add(whole));
    if (this.id === GUEST) this.guest = { ...this.guest, ...changes };
    else stored.update(this.id, changes);
    send("character");
  }

  /**
   * A way back from a change just made. Wounds taken since then stay taken.
   * @param {Character} changes
   * @param {Character} previous
   */
  undoing(changes, previous) {
    const id = this.id;
    return () => {
      const now = this.character ?? {};
      if (
        this.id !== id ||
        Object.keys(changes).some((key) => key !== "hp" && now[key] !== changes[key])
      ) {
        return "That can no longer be undone: the character has changed since.";
      }
      const wounds = typeof previous.hp === "number"
        ? { hp: previous.hp + Number(now.hp) - Number(changes.hp) }
        : null;
      this.change({ ...previous, ...wounds }, now);
    };
  }

  /**
   * Runs work after all earlier work, so that each edit starts from the last one's result.
   * @template Result
   * @param {() => Result | Promise<Result>} work
   */
  inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result.catch(console.error);
    return result;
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
 * A page without the class's panel states its sample character, so it rolls for that one.
 * @param {string | undefined} classKey
 */
export function seatOnPage(classKey) {
  const panel = classKey &&
    document.querySelector(`rp-character[data-class="${CSS.escape(classKey)}"]`);
  return panel ? seatFor(classKey) : null;
}

/**
 * The character for a request, once any edits under way are done.
 * @param {string | undefined} classKey
 */
export async function context(classKey) {
  const seat = seatOnPage(classKey);
  return await seat?.inTurn(() => seat.context) ?? { class: classKey };
}
