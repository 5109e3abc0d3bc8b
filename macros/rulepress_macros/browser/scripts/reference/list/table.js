// The table of a list: its rows, drawn a screenful first, and the headings that sort them.
import { button, html, parts, setText } from "../../core/dom.js";
import { pinSlot } from "../../core/pin-slot.js";
import { FIRST_PAGE } from "../../core/settings.js";

/** @import { Listing, Row } from "./rows.js" */

/** In pixels. Only a screenful is drawn at once, so that a keystroke costs the same in any list. */
const ROW = { beside: 44, stacked: 64 };
const BATCH = 50; // rows
/** So many rows follow by themselves. Of any more there is a taste, and a button for the rest. */
const MOST_UNASKED = 350;
const TASTE = 100;
const PAUSE = 200; // milliseconds without a keystroke, before the rest are drawn
// Widths, in ems.
const LETTER = 0.47;
const HEADING_LETTER = 0.56;
const PADDING = 0.8;
const NARROWEST = 2.8; // for a finger
const WIDEST = 13;
const WORD = 5;
const PIN = 0.8;
const FIGURE = 6; // letters, in a column that is centred

/**
 * The width that holds nearly all of a column's texts on one line.
 * @param {string} heading
 * @param {string[]} texts
 * @param {number} share less than 1 if the longer texts may take two lines
 */
function widthOf(heading, texts, share) {
  const lengths = texts.map(({ length }) => length).filter(Boolean).sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length * 0.85)] ?? 0;
  const word = Math.max(...heading.split(" ").map(({ length }) => length));
  const text = Math.min(WIDEST, usual * LETTER);
  const needed = Math.max(text > WORD ? Math.max(WORD, text * share) : text, word * HEADING_LETTER);
  return Math.max(NARROWEST, needed + PADDING);
}

/**
 * Rows that stay are not touched, so the browser need not style them again.
 * @param {Element} body
 * @param {Element[]} rows
 */
function arrange(body, rows) {
  const wanted = new Set(rows);
  for (const row of [...body.children]) if (!wanted.has(row)) row.remove();
  let next = body.firstElementChild;
  for (const row of rows) {
    if (row === next) next = row.nextElementSibling;
    else body.insertBefore(row, next);
  }
}

export class Table {
  #table;
  #headings;
  #widths;
  #foot = html("p", { class: "rp-list-foot" });
  #more;
  #timer = 0;

  /**
   * @param {HTMLElement} frame
   * @param {Listing} listing
   * @param {{sortBy: (heading: string) => void, showAll: () => void}} handlers
   */
  constructor(frame, { headings, fields, rows }, { sortBy, showAll }) {
    this.#table = /** @type {HTMLTableElement} */ (frame.firstElementChild);
    this.#headings = parts(frame, "th");
    this.#more = button("", showAll);
    frame.append(this.#foot, this.#more);
    const columns = headings.map((heading, at) => {
      const cells = rows.map(({ element }) => element.cells[at]);
      const brief = cells.map((cell) => cell.firstChild?.textContent ?? "");
      const whole = rows.map((row) => row.cells[at]);
      const isCentred = at && fields[at - 1].numbers.length &&
        whole.filter(({ length }) => length > FIGURE).length <= rows.length / 10;
      for (const cell of [this.#headings[at], ...cells]) {
        if (at) cell.dataset.label = heading;
        if (isCentred) cell.className = "rp-list-figure";
      }
      const sorter = html("button", { type: "button" }, heading);
      sorter.addEventListener("click", () => sortBy(heading));
      this.#headings[at].replaceChildren(sorter);
      const pin = !at && FIRST_PAGE.board ? PIN : 0;
      return { whole: widthOf(heading, whole, 1) + pin, brief: widthOf(heading, brief, 0.8) + pin };
    });
    // The keyboard has the pin of the open entry, so a row's needs no stop of its own.
    for (const { link, name } of rows) {
      link.after(pinSlot(link.href, name, { "data-no-stop": true }));
    }
    this.#widths = {
      whole: columns.map(({ whole }) => whole),
      brief: columns.map(({ brief }) => brief),
    };
  }

  /**
   * Where the columns will not fit they lose their asides, and then go beneath the name. Their
   * widths are set, so that they hold still as the rows change.
   */
  fit() {
    const room = this.#table.offsetWidth / parseFloat(getComputedStyle(this.#table).fontSize);
    const sum = (/** @type {number[]} */ widths) => widths.reduce((one, other) => one + other);
    const fitting = Object.entries(this.#widths).find(([, widths]) => sum(widths) <= room);
    const [layout, widths] = fitting ?? ["stacked", this.#widths.brief];
    this.#table.dataset.layout = layout;
    this.#headings.forEach((heading, at) =>
      heading.style.setProperty("--rp-width", `${100 * widths[at] / sum(widths)}%`)
    );
  }

  /** @param {string} sort */
  showOrder(sort) {
    for (const heading of this.#headings) {
      const name = heading.textContent;
      heading.ariaSort = sort === name ? "ascending" : sort === `-${name}` ? "descending" : null;
    }
  }

  /**
   * @param {Row[]} rows
   * @param {{whole?: boolean, atOnce?: boolean}} how
   */
  draw(rows, { whole = false, atOnce = false }) {
    const [body] = this.#table.tBodies;
    const drawn = whole || rows.length <= MOST_UNASKED ? rows : rows.slice(0, TASTE);
    const waiting = drawn.map(({ element }) => element);
    this.#more.hidden = waiting.length === rows.length;
    setText(this.#more, `Show all ${rows.length.toLocaleString("en")}`);
    setText(this.#foot, rows.length ? "" : "Nothing matches. Try fewer words or wider filters.");
    const drawMore = () => {
      body.append(...waiting.splice(0, BATCH));
      if (waiting.length) this.#timer = setTimeout(drawMore);
    };
    clearTimeout(this.#timer);
    const height = this.#table.dataset.layout === "stacked" ? ROW.stacked : ROW.beside;
    arrange(body, waiting.splice(0, atOnce ? Infinity : Math.ceil(screen.height / height)));
    if (waiting.length) this.#timer = setTimeout(drawMore, PAUSE);
  }
}
