// The entry that a row opens: beside the list where there is room, and otherwise within it.
import { button, html, part } from "../../core/dom.js";
import { excerptAt } from "../excerpts.js";
import { pinSlot } from "../../core/pin-slot.js";

/** @import { Row } from "./rows.js" */

export class Pane {
  /** @type {Row | undefined} */
  row;
  #element = html("section", { class: "rp-list-entry screen-only", tabindex: -1 });
  #cell = html("td");
  #holder = html("tr", { class: "rp-list-holder screen-only" }, this.#cell);
  #isAtTop = false;
  #list;
  #frame;
  #changed;

  /**
   * @param {HTMLElement} list
   * @param {HTMLElement} frame of its table
   * @param {() => void} changed
   */
  constructor(list, frame, changed) {
    this.#list = list;
    this.#frame = frame;
    this.#changed = changed;
  }

  get isBeside() {
    return this.#list.hasAttribute("data-wide");
  }

  /** @param {Row} row */
  isAt(row) {
    return row === this.row && (this.isBeside || !this.#isAtTop);
  }

  /**
   * @param {Row} row
   * @param {{atTop?: boolean, note?: string}} how `atTop` puts it above the rows of a narrow list
   */
  open(row, { atTop = false, note = "" } = {}) {
    this.#isAtTop = atTop;
    this.#mark(row);
    const filled = this.#fill(row, note);
    this.place();
    this.#changed();
    return filled;
  }

  close() {
    if (!this.row) return;
    this.#mark(undefined);
    this.#element.remove();
    this.#holder.remove();
    this.#changed();
  }

  /**
   * Opens it, and takes the reader there.
   * @param {Row} row
   */
  async enter(row) {
    const filled = steadily(row, () => this.open(row));
    this.#element.focus({ preventScroll: true });
    await filled;
    if (row === this.row) part(this.#element, ".rp-row").scrollIntoView({ block: "nearest" });
  }

  /** Closes it, and takes the reader back. */
  leave() {
    const { row } = this;
    if (!row) return;
    const isFromRow = !this.#isAtTop && row.element.isConnected;
    if (isFromRow) steadily(row, () => this.close());
    else this.close();
    (isFromRow ? row.link : part(this.#list, ".rp-list-summary")).focus();
  }

  /** @param {number} height of the tray, which lies over the foot of the window */
  keepClearOf(height) {
    this.#element.style.setProperty("--rp-tray", `${height}px`);
  }

  place() {
    const element = this.row?.element;
    if (!element) return;
    if (this.isBeside || this.#isAtTop || !element.isConnected) {
      this.#holder.remove();
      if (this.#frame.previousSibling !== this.#element) this.#frame.before(this.#element);
    } else {
      this.#cell.setAttribute("colspan", `${element.cells.length}`);
      this.#cell.append(this.#element);
      element.after(this.#holder);
    }
  }

  /** @param {Row | undefined} row */
  #mark(row) {
    this.row?.link.removeAttribute("aria-expanded");
    this.row?.element.removeAttribute("aria-current");
    this.row = row;
    row?.link.setAttribute("aria-expanded", "true");
    row?.element.setAttribute("aria-current", "true");
  }

  /**
   * @param {Row} row
   * @param {string} note
   */
  async #fill({ name, link: { href } }, note) {
    const way = html("a", { href, class: "rp-button", "data-no-preview": true }, "Go to its page");
    const closer = button("Close", () => this.leave());
    const waiting = html("p", {}, `Opening ${name}…`);
    this.#element.ariaLabel = name;
    this.#element.replaceChildren(
      html(
        "div",
        { class: "rp-row" },
        html("p", { class: "rp-note" }, note),
        pinSlot(href, name),
        way,
        closer,
      ),
      waiting,
    );
    const excerpt = await excerptAt(new URL(href)).catch(() => null);
    if (!excerpt) return waiting.replaceChildren(`${name} could not be shown here. Try its page.`);
    waiting.replaceWith(titled(excerpt.body, name));
  }
}

/**
 * With its name once: a row has no heading, and a page may have the name beneath its own title.
 * @param {HTMLElement} body
 * @param {string} name
 */
function titled(body, name) {
  const title = body.querySelector(".rp-excerpt-title");
  const next = title?.nextElementSibling;
  if (next?.matches("h2, h3, h4, h5, h6") && next.textContent.trim() === name) {
    title?.remove();
    next.classList.add("rp-excerpt-title");
  } else if (!title) body.prepend(html("p", { class: "rp-excerpt-title" }, name));
  return body;
}

/**
 * Keeps a row where it is on the screen, while the rows around it change.
 * @template Result
 * @param {Row} row
 * @param {() => Result} change
 */
function steadily({ element }, change) {
  const before = element.getBoundingClientRect().top;
  const result = change();
  scrollBy({ top: element.getBoundingClientRect().top - before, behavior: "instant" });
  return result;
}
