// A random table's controls: they roll it, mark the row, and show each row's chance.
import { closest, html, onAction, part, parts, setText } from "../core/dom.js";
import { mention, TRAY } from "../core/notices.js";
import { options } from "../core/options.js";
import { rollFor } from "../core/rolling.js";
import { ask, latestOnly, ready } from "../core/runtime.js";
import { listen, Widget } from "../core/signals.js";
import { controlsOf, fetchShelf, tablesFor } from "./table-shelf.js";

/**
 * @typedef {[number, number]} Place a row and a column of the printed table
 * @typedef {{table: string, places: Place[]}} Mark
 */

export class RandomTable extends Widget {
  /** @type {Element[]} */
  #marked = [];
  /** @type {Element[]} */
  #chances = [];
  #refresh = latestOnly(() => this.#showChances());

  /** @override @param {AbortSignal} leaving */
  start(leaving) {
    onAction(this, {
      options: () => this.#toggleOptions(),
      show: () => this.#marked[0]?.scrollIntoView({ block: "center", inline: "nearest" }),
    });
    this.addEventListener("input", () => this.#changed());
    this.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && closest(event, "[type=number]")) part(this, ".rp-roll").click();
    });
    listen("options", this.#refresh, leaving);
    if (this.dataset.shelf) ready.then(fetchShelf); // after Python, so as not to delay it
  }

  /** What the reader has chosen, as part of a request. */
  get choices() {
    const columns = this.#field("columns")?.value;
    return {
      modifier: this.#field("modifier")?.value,
      count: this.#field("count")?.value,
      columns: /^\d/.test(columns ?? "") ? Number(columns) : columns,
    };
  }

  /** It starts blank where the book adds something to the dice. */
  askForModifier() {
    const field = this.#field("modifier");
    if (field?.value === "") field.focus();
  }

  /** @param {Place[]} places */
  mark(places) {
    for (const cell of this.#marked) {
      cell.classList.remove("rp-drawn");
      cell.removeAttribute("aria-current");
    }
    this.#marked = places.flatMap((place) => this.#cell(place) ?? []);
    for (const cell of this.#marked) {
      cell.classList.add("rp-drawn");
      cell.setAttribute("aria-current", "true");
    }
    // Moving the page would take Roll from under the finger, so the reader is only offered it.
    requestAnimationFrame(() => {
      this.#slideToMark();
      const offer = part(this, "[data-action=show]");
      offer.hidden &&= this.#marked.every((cell) => this.#isInView(cell));
    });
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | null} */ (this.querySelector(`[name=${name}]`));
  }

  /** @param {Place} place */
  #cell([row, column]) {
    const printed = this.closest(".rp-random")?.querySelector("table, ol, ul");
    return printed instanceof HTMLTableElement
      ? printed.rows[row]?.cells[column]
      : printed?.children[row];
  }

  /** A wide table can move sideways by itself, while the page stays still. */
  #slideToMark() {
    const frame = this.#marked[0]?.closest(".md-typeset__scrollwrap");
    if (!frame || frame.scrollWidth <= frame.clientWidth) return;
    const { left, right } = frame.getBoundingClientRect();
    const [number, result = number] = this.#marked.map((cell) => cell.getBoundingClientRect());
    if (number.left >= left && result.right <= right) return;
    frame.scrollBy({ left: (result.left + result.right - left - right) / 2, behavior: "smooth" });
  }

  /** @param {Element} cell */
  #isInView(cell) {
    const { top, bottom } = cell.getBoundingClientRect();
    return top >= this.getBoundingClientRect().bottom && bottom <= TRAY.getBoundingClientRect().top;
  }

  #toggleOptions() {
    const template = this.querySelector("template");
    template?.replaceWith(template.content);
    const opener = part(this, "[data-action=options]");
    const open = opener.ariaExpanded !== "true";
    opener.ariaExpanded = `${open}`;
    part(this, ".rp-card").hidden = !open;
  }

  #changed() {
    // Folded away, a modifier would otherwise be easy to forget.
    const folded = parts(this, ".rp-card [type=number]");
    const altered = folded.some((one) => one.value !== one.defaultValue);
    part(this, "[data-action=options]").classList.toggle("rp-altered", altered);
    this.#refresh();
  }

  async #showChances() {
    const key = this.dataset.key ?? "";
    const request = { action: "table_chances", table: key, ...this.choices, options };
    const tables = () => ({ [key]: JSON.parse(this.dataset.record ?? "") });
    const answer = this.#field("chances")?.checked
      ? await ask({ ...request, tables: tables() })
      : {};
    this.#chances.forEach((one) => one.remove());
    /** @type {{place: Place, chance: string}[]} */
    const rows = answer.rows ?? [];
    this.#chances = rows.map(({ place, chance }) => {
      const label = html("small", { class: "rp-chance" }, ` ${chance}`);
      this.#cell(place)?.append(label);
      return label;
    });
    setText(part(this, ".rp-note"), answer.error ?? answer.note ?? "");
  }
}

/** @param {string} key */
function widgets(key) {
  return controlsOf(key).flatMap((one) => one instanceof RandomTable ? [one] : []);
}

/**
 * @param {string} key the table that was rolled, whose old mark goes even if no row came up
 * @param {Mark[]} marks
 */
function markRows(key, marks) {
  for (const table of new Set([key, ...marks.map((mark) => mark.table)])) {
    const places = marks.filter((mark) => mark.table === table).flatMap((mark) => mark.places);
    widgets(table).forEach((widget) => widget.mark(places));
  }
}

document.addEventListener("click", async (event) => {
  const button = closest(event, "[data-roll-table]");
  if (!button) return;
  const key = button.dataset.rollTable ?? "";
  const own = widgets(key).find((one) => one.contains(button)) ?? widgets(key)[0];
  const { error, marks } = await rollFor(button, async () => ({
    action: "roll_table",
    table: key,
    ...own?.choices,
    ...button.dataset.column && { columns: Number(button.dataset.column) },
    tables: await tablesFor([key]),
  }));
  if (error) mention("roll", error);
  if (error && own?.contains(button)) own.askForModifier();
  if (marks) markRows(key, marks);
});
