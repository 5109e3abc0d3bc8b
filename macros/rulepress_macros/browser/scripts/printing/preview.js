// A preview that takes time to make, and has choices that make it again.
import { html, part, setText } from "../core/dom.js";
import { fitToScreen, openPreview } from "../core/paper.js";
import { cardsOf, sheetsOf } from "./cards.js";
import { loaded } from "./copy.js";

/** @import { Piece } from "./copy.js" */

const BREATH = 50; // milliseconds of work, before the page may draw and listen

export class Preview {
  #sheet = html("div", { class: "rp-sheet" });
  #status = html("p", { role: "status" });
  #warning = html("p", { class: "rp-warning", role: "alert" });
  #choices = html("div", { class: "rp-row" });
  #dialog;
  #attempts = 0;

  /** @param {string} title */
  constructor(title) {
    this.#dialog = openPreview(title, this.#sheet);
    const words = html("div", { class: "rp-paper-news screen-only" });
    words.append(this.#choices, this.#status, this.#warning);
    this.#sheet.before(words);
    fitToScreen();
  }

  get isOpen() {
    return Boolean(this.#dialog?.open);
  }

  /**
   * @param {string} label
   * @param {Record<string, string | boolean>} attributes
   * @param {() => unknown} changed
   */
  offer(label, attributes, changed) {
    const box = /** @type {HTMLInputElement} */ (html("input", attributes));
    box.addEventListener("change", changed);
    this.#choices.append(html("label", { class: "rp-check" }, box, label));
    return box;
  }

  /** @param {string} words */
  warn(words) {
    setText(this.#warning, words);
  }

  /**
   * Until there is something to print, Print waits.
   * @param {string} status
   * @param {HTMLElement[]} content
   */
  show(status, ...content) {
    this.#attempts++;
    this.#report(status, content);
  }

  /**
   * @param {Piece[]} pieces
   * @param {number} across how many cards a sheet has each way
   */
  async showCards(pieces, across) {
    this.show("Making the cards…");
    const attempt = this.#attempts;
    await loaded(pieces);
    const cards = [];
    let rested = performance.now();
    for (const [at, piece] of pieces.entries()) {
      if (performance.now() - rested > BREATH) {
        this.#report(`Making the cards: ${at} of ${pieces.length}…`, []);
        await new Promise((resume) => setTimeout(resume));
        rested = performance.now();
      }
      if (attempt !== this.#attempts || !this.isOpen) return;
      cards.push(...cardsOf(piece, across));
    }
    const sheets = sheetsOf(cards, across);
    this.show(`Cards: ${cards.length}. Sheets of A4 or Letter: ${sheets.length}.`, ...sheets);
  }

  /**
   * @param {string} status
   * @param {HTMLElement[]} content
   */
  #report(status, content) {
    if (!this.#dialog) return;
    setText(this.#status, status);
    this.#sheet.replaceChildren(...content);
    part(this.#dialog, "button").disabled = !content.length;
    if (content.length) fitToScreen();
  }
}
