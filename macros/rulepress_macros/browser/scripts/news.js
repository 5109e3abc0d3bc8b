// The panel's line of news, with the changes that can still be undone.
import { closest, part, setText } from "./dom.js";
import { TRAY } from "./notices.js";

/**
 * @typedef {object} Undo
 * @property {string} name what it takes back
 * @property {() => string | void} run returns a reason if it can no longer be done
 */

const MOST_UNDOS = 20;

export class News {
  /** @type {Undo[]} */
  #undos = [];
  #row;
  #delayed = 0;

  /** @param {HTMLElement} row */
  constructor(row) {
    this.#row = row;
    // Once the reader has moved on, the news goes back to its place and covers nothing.
    row.parentElement?.addEventListener("click", (event) => {
      if (!closest(event, ".rp-news")) row.classList.remove("rp-fresh");
    });
    part(row, "button").addEventListener("click", () => {
      this.say(this.#undos.pop()?.run() ?? "Undone.");
      if (!this.#undos.length) part(row, "p").focus({ preventScroll: true });
    });
  }

  /**
   * @param {string} text
   * @param {Undo} [undo]
   */
  say(text, undo) {
    clearTimeout(this.#delayed);
    if (undo) this.#undos = [...this.#undos, undo].slice(-MOST_UNDOS);
    setText(part(this.#row, "p"), text);
    const button = part(this.#row, "button");
    const latest = this.#undos.at(-1);
    button.hidden = !latest;
    // Away from its own news, a bare “Undo” would seem to take back whatever came last.
    setText(button, latest && !undo ? `Undo ${latest.name}` : "Undo");
    this.#row.classList.toggle("rp-fresh", Boolean(text));
    // On a phone the panel is taller than the screen, so fresh news sticks just above the tray.
    const covered = TRAY.offsetWidth > innerWidth / 2 ? TRAY.offsetHeight : 0;
    this.#row.style.bottom = `${covered}px`;
  }

  /**
   * Waits for a pause in typing: “1” on the way to “16” is no mistake.
   * @param {string} text
   */
  complain(text) {
    clearTimeout(this.#delayed);
    this.#delayed = setTimeout(() => this.say(text), 700);
  }

  forget() {
    this.#undos = [];
    this.say("");
  }
}
