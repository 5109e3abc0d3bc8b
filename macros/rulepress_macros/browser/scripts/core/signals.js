/**
 * How the parts of the page hear of each other's changes.
 * - board: a stored board changed, or another was chosen
 * - character: the one in play changed, or the stored ones did
 * - excerpt: a part of another page was put into this one, or taken out
 * - options: the modifier or a roll option changed
 * - page: another page was swapped in
 * @typedef {"board" | "character" | "excerpt" | "options" | "page"} Signal
 */
const signals = new EventTarget();

/** @param {Signal} name */
export function send(name) {
  signals.dispatchEvent(new Event(name));
}

/**
 * @param {Signal} name
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function listen(name, listener, signal) {
  signals.addEventListener(name, listener, { signal });
}

/** A custom element whose listeners go when its page does. */
export class Widget extends HTMLElement {
  /** @type {AbortController | null} */
  #leaving = null;

  connectedCallback() {
    if (this.#leaving) return;
    this.#leaving = new AbortController();
    this.start(this.#leaving.signal);
  }

  disconnectedCallback() {
    if (this.isConnected) return; // it has only been moved, and must not listen twice
    this.#leaving?.abort();
    this.#leaving = null;
  }

  /** @param {AbortSignal} _leaving */
  start(_leaving) {}
}
