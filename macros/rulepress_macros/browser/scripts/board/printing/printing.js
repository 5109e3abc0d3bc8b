// Prints the board in use, from a preview or by the browser's own Print.
import { chosenId, recordOf, thingsOn } from "../board-store.js";
import { columnsOf } from "./columns.js";
import { pieceSaying } from "../../printing/copy.js";
import { button, html, part } from "../../core/dom.js";
import { counterPieces, fightPieces, pinPieces } from "./pieces.js";
import { Preview } from "../../printing/preview.js";
import { Widget } from "../../core/signals.js";

/** @import { Fight } from "../fight/fight.js" */

/** Cards to each side of a sheet. */
const LAYOUTS = { "Two columns": 0, "Cards": 3, "Large cards": 2 };

class BoardPrinting extends Widget {
  #across = 0;
  /** What the reader last chose holds for the browser's own Print too. */
  #onSheet = { notes: true, count: true };
  /** Cards are handed to players. */
  #onCards = { notes: false, count: true };
  #sheet = html("div", { class: "rp-sheet rp-board-paper" });

  /** @override @param {AbortSignal} signal */
  start(signal) {
    const opener = button("Print", () => this.#preview());
    opener.ariaLabel = "Print the board";
    this.replaceChildren(opener);
    addEventListener("beforeprint", () => this.#standIn(), { signal });
    signal.addEventListener("abort", () => this.#sheet.remove());
  }

  get #board() {
    return recordOf(chosenId()) ?? {};
  }

  get #name() {
    return this.#board.name || "Board";
  }

  get #wanted() {
    return this.#across ? this.#onCards : this.#onSheet;
  }

  #pieces({ notes, count } = this.#wanted) {
    const board = this.#board;
    const { fighters } = /** @type {Fight} */ (document.querySelector("rp-fight"));
    const counted = count
      ? [...fightPieces(board, fighters, notes), ...counterPieces(thingsOn(board, "counter"))]
      : [];
    const pieces = [...counted, ...pinPieces(part(document, "rp-pins"), notes)];
    return pieces.length ? pieces : [pieceSaying("Nothing to print", "Pin something first.")];
  }

  /** It stays afterwards, unseen, since a phone says that it has printed before it has. */
  #standIn() {
    this.#sheet.remove();
    if (document.querySelector(".rp-paper") || this.closest("[hidden]")) return;
    this.#sheet.replaceChildren(columnsOf(this.#name, this.#pieces(this.#onSheet)));
    document.body.append(this.#sheet);
  }

  async #preview() {
    const preview = new Preview(this.#name);
    preview.show("Fetching the pins…");
    await settled(part(document, "rp-pins"));
    if (!preview.isOpen) return;
    const draw = () =>
      this.#across
        ? preview.showCards(this.#pieces(), this.#across)
        : preview.show("", columnsOf(this.#name, this.#pieces()));
    for (const [label, across] of Object.entries(LAYOUTS)) {
      preview.offer(
        label,
        { type: "radio", name: "layout", checked: across === this.#across },
        () => {
          this.#across = across;
          choices.forEach(([key], at) => boxes[at].checked = this.#wanted[key]);
          draw();
        },
      );
    }
    const choices = /** @type {const} */ ([["notes", "Notes"], ["count", "Fight and counters"]]);
    const boxes = choices.map(([key, label]) => {
      const box = preview.offer(label, { type: "checkbox", checked: this.#wanted[key] }, () => {
        this.#wanted[key] = box.checked;
        draw();
      });
      return box;
    });
    draw();
  }
}

/**
 * Until every pin has been fetched, or has failed.
 * @param {Element} pins
 * @returns {Promise<void>}
 */
function settled(pins) {
  return new Promise((resolve) => {
    const check = () => {
      if (pins.querySelector(".rp-pin-contents[aria-busy]")) return;
      watcher.disconnect();
      resolve();
    };
    const watcher = new MutationObserver(check);
    watcher.observe(pins, { subtree: true, childList: true });
    check();
  });
}

customElements.define("rp-board-printing", BoardPrinting);
