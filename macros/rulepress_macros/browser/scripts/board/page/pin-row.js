// One pin on the board: its title and buttons, what it refers to, and its note.
import { inBook } from "../addresses.js";
import { html, part, setText, svg } from "../../core/dom.js";
import { change } from "../changing.js";
import { newId } from "../../core/storage.js";

/** @typedef {import("../pins.js").Pin} Pin */

const ICONS = {
  fold: "M6 9l6 6 6-6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  remove: "M6 6l12 12M18 6L6 18",
};

/**
 * @param {keyof ICONS} action
 * @param {Node[]} more
 */
function iconButton(action, ...more) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  icon.append(svg("path", { d: ICONS[action] }));
  const shifts = action === "up" || action === "down" ? "again" : true;
  const attributes = { type: "button", "data-action": action, "data-shifts": shifts };
  return html("button", attributes, icon, ...more);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class PinRow {
  /** Whether another try might bring what it refers to. */
  isUnfetched = false;
  #boardId;
  /** As the book has it today. */
  #title = "";
  #fold = iconButton("fold", html("span"));
  #buttons = { up: iconButton("up"), down: iconButton("down"), remove: iconButton("remove") };
  #contents = html("div", { class: "rp-pin-contents" });
  #note = /** @type {HTMLTextAreaElement} */ (html("textarea", { rows: 2 }));
  #noteField = html("div", { class: "rp-field rp-pin-note" }, this.#note);
  #link = html("a", { class: "no-preview" }, "Open in the book");
  #addNote = html("button", { type: "button", "data-action": "note" }, "Note");
  #body = html("div", { class: "rp-pin-body" }, this.#contents, this.#noteField);
  /** One spell of typing, which is one step. */
  #burst = "";
  #unanswered = 0;

  /**
   * @param {Pin} pin
   * @param {string} boardId
   */
  constructor(pin, boardId) {
    this.pin = pin;
    this.#boardId = boardId;
    this.address = inBook(pin.address);
    const head = html("div", { class: "rp-pin-head" }, html("h2", {}, this.#fold));
    head.append(...Object.values(this.#buttons));
    this.element = html("div", { class: "rp-pinned", "data-pin-id": pin.id }, head, this.#body);
    if (pin.address) {
      this.#contents.ariaBusy = "true";
      if (this.address) this.#link.setAttribute("href", this.address.href);
      this.#link.hidden = !this.address;
      this.#body.append(
        html("div", { class: "rp-pin-foot screen-only" }, this.#link, this.#addNote),
      );
    }
    this.#note.addEventListener("input", () => this.#sendNote());
    this.#note.addEventListener("blur", () => this.#burst = "");
  }

  /**
   * @param {Pin} pin
   * @param {{isFirst: boolean, isLast: boolean}} place
   */
  draw(pin, { isFirst, isLast }) {
    const hasLostNote = this.pin.note && !pin.note && this.#note !== document.activeElement;
    const isNew = !this.element.isConnected;
    this.pin = pin;
    this.#drawTitle();
    setAttribute(this.#fold, "aria-expanded", `${!pin.is_folded}`);
    // Not `disabled`, which would drop the focus of one that has just reached the end.
    setAttribute(this.#buttons.up, "aria-disabled", `${isFirst}`);
    setAttribute(this.#buttons.down, "aria-disabled", `${isLast}`);
    this.#body.toggleAttribute("hidden", pin.is_folded);
    if (isNew || hasLostNote || pin.note) this.#showNote(Boolean(pin.note || !pin.address));
    // A refused note is left to be shortened.
    if (this.#unanswered || this.#note.ariaInvalid || this.#note.value === pin.note) return;
    this.#note.value = pin.note;
    this.#fitNote();
  }

  /** @param {import("./pin-contents.js").Contents} contents */
  show({ shown, title = "", address, isUnfetched = false, isGone = false }) {
    this.#link.hidden = isGone;
    this.isUnfetched = isUnfetched;
    if (address) this.#link.setAttribute("href", address.href);
    this.#title = title;
    this.#drawTitle();
    this.#contents.ariaBusy = null;
    this.#contents.replaceChildren(shown);
  }

  openNote() {
    this.#showNote(true);
    this.#note.focus();
  }

  /** @param {boolean} isShown */
  #showNote(isShown) {
    this.#noteField.toggleAttribute("hidden", !isShown);
    this.#addNote.toggleAttribute("hidden", isShown);
  }

  /** For browsers that cannot size a box to its text. */
  #fitNote() {
    const lines = this.#note.value.split("\n").map(({ length }) => Math.ceil(length / 40) || 1);
    this.#note.rows = Math.max(2, lines.reduce((sum, count) => sum + count));
  }

  #drawTitle() {
    const { title, address, note, is_folded } = this.pin;
    // Folded away, one free note must still be told from another.
    const name = this.#title || title || address || (is_folded && note.split("\n")[0]) || "Note";
    const shown = part(this.#fold, "span");
    if (shown.textContent === name) return;
    setText(shown, name);
    this.#buttons.up.ariaLabel = `Move ${name} up`;
    this.#buttons.down.ariaLabel = `Move ${name} down`;
    this.#buttons.remove.ariaLabel = `Remove ${name}`;
    for (const button of Object.values(this.#buttons)) button.title = button.ariaLabel ?? "";
    this.#link.ariaLabel = `Open in the book: ${name}`;
    this.#addNote.ariaLabel = `Add a note to ${name}`;
    this.#note.ariaLabel = address ? `Note on ${name}` : "Note";
  }

  async #sendNote() {
    this.#fitNote();
    const burst = this.#burst ||= newId();
    const operation = { kind: "write_note", thing: this.pin.id, value: this.#note.value, burst };
    this.#unanswered++;
    const { error } = await change(operation, { quietly: true, target: this.#boardId });
    this.#unanswered--;
    this.#note.ariaInvalid = error ? "true" : null;
  }
}
