// The line of news of a character or a board, and its history, each step of which can be undone.
import { closest, html, part, setText } from "./dom.js";
import { moveOn, TRAY } from "./notices.js";
import { clearOfFinger } from "./taps.js";

/**
 * @typedef {{id: string, name: string, text: string}} Step
 * @typedef {object} Offer an Undo that goes with the news
 * @property {string} [step] one step of the record that is shown
 * @property {[string, string][]} [steps] or one each of other records: the record's id, and the step's
 * @property {() => unknown} [undo] takes those back, if they are of another kind of record
 */

export class News {
  /** @type {Offer} */
  offer = {};
  /** @type {Step[]} */
  #steps = [];
  #whose = "";
  #row;
  #history;
  #delayed = 0;

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#row = part(panel, ".rp-news");
    this.#history = part(panel, ".rp-history");
    // Once the reader has moved on, the news goes back to its place and covers nothing.
    panel.addEventListener("click", (event) => {
      if (!closest(event, ".rp-news")) this.#row.classList.remove("rp-fresh");
    });
    this.#history.addEventListener("toggle", () => this.#drawHistory());
  }

  /**
   * @param {string} text
   * @param {Offer & {quiet?: boolean}} [offer] quiet news stays in its place, and covers nothing
   */
  say(text, offer = {}) {
    clearTimeout(this.#delayed);
    if (text) moveOn();
    this.offer = text ? offer : {};
    setText(part(this.#row, "p"), text);
    this.#row.classList.toggle("rp-fresh", Boolean(text) && !offer.quiet);
    // On a phone the panel is taller than the screen, so fresh news sticks just above the tray.
    const covered = TRAY.offsetWidth > innerWidth / 2 ? TRAY.offsetHeight : 0;
    this.#row.style.bottom = `${clearOfFinger(covered, this.#row.offsetHeight)}px`;
    this.#drawUndo();
  }

  /**
   * Waits for a pause in typing: “1” on the way to “16” is no mistake.
   * @param {string} text
   */
  complain(text) {
    clearTimeout(this.#delayed);
    this.#delayed = setTimeout(() => this.say(text), 700);
  }

  /**
   * @param {string} whose the record's id
   * @param {unknown} history as a record has it
   */
  draw(whose, history) {
    const before = this.#steps.map(({ id }) => id).join();
    this.#steps = Array.isArray(history) ? history.filter((step) => step?.id) : [];
    const ids = this.#steps.map(({ id }) => id);
    const { step, steps } = this.offer;
    // News with an Undo lasts as long as its step. Any other is outdated by a change in any tab.
    const hasChanged = whose === this.#whose && ids.join() !== before;
    if (step ? !ids.includes(step) : hasChanged && !steps) this.say("");
    this.#whose = whose;
    this.#drawUndo();
    this.#drawHistory();
  }

  #drawUndo() {
    const button = part(this.#row, "button");
    const offered = this.#steps.find(({ id }) => id === this.offer.step);
    // Beside other news, the last step's Undo would seem to take that back.
    const step = part(this.#row, "p").textContent ? offered : this.#steps.at(-1);
    button.hidden = !step && !this.offer.steps;
    button.dataset.step = this.offer.steps ? "" : step?.id;
    // Away from its own news, a bare “Undo” would not say what it takes back.
    setText(button, offered || this.offer.steps ? "Undo" : `Undo ${step?.name ?? ""}`);
  }

  #drawHistory() {
    const list = part(this.#history, "ol");
    const steps = this.#history.hasAttribute("open") ? [...this.#steps].reverse() : [];
    this.#history.hidden = !this.#steps.length;
    const shown = steps.map(({ id }) => id).join();
    if (list.dataset.shown === shown) return;
    list.dataset.shown = shown;
    list.replaceChildren(...steps.map(({ id, name, text }) => {
      const undo = { type: "button", class: "rp-button", "data-action": "undo", "data-step": id };
      const button = html("button", { ...undo, "aria-label": `Undo ${name}` }, "Undo");
      return html("li", { class: "rp-row" }, html("p", {}, text), button);
    }));
  }
}
