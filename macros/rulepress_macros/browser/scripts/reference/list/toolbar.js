// What stands above a list: the box to type in, the filters, and the count of rows shown.
import { button, html, setText } from "../../core/dom.js";
import { FilterControls, termsOf } from "./filters.js";

/** @import { Query } from "./query.js" */
/** @import { Listing } from "./rows.js" */

export class Toolbar {
  #query;
  #changed;
  #total;
  #filters;
  #opener = button("Filters", () => this.#showFilters(this.#opener.ariaExpanded === "false"));
  #panel = html("div", { class: "rp-list-filters", hidden: true });
  #count = html("span", { role: "status" });
  #unjudged = html("span", { role: "status" });
  #news = html("span", { class: "rp-unseen screen-only", role: "status" });
  #terms = html("span", { class: "rp-list-terms" });
  #clear = button("Clear all", () => {
    this.#query.clear();
    this.#takeBack();
  });
  #roller;
  #printer;

  /**
   * @param {Listing} listing
   * @param {Query} query
   * @param {{changed: () => void, roll: () => void, printCards: () => void}} handlers
   */
  constructor({ name, rows }, query, { changed, roll, printCards }) {
    this.#query = query;
    this.#changed = changed;
    this.#total = rows.length;
    this.box = /** @type {HTMLInputElement} */ (html("input", {
      type: "search",
      placeholder: "Type to filter",
      "aria-label": `Filter ${name}`,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    }));
    this.box.addEventListener("input", () => {
      query.find = this.box.value;
      changed();
    });
    this.#filters = query.filters.map((filter) => new FilterControls(filter, changed));
    this.#panel.append(...this.#filters.map(({ element }) => element));
    this.#showFilters(false);
    this.#opener.hidden = !query.filters.length;
    this.#roller = /** @type {HTMLButtonElement} */ (button("Roll one", () => {
      this.#showFilters(false); // they would push what is rolled off the screen
      roll();
    }));
    this.#roller.ariaLabel = `Roll one of those shown in ${name}`;
    this.#roller.classList.add("rp-primary");
    this.#clear.classList.add("screen-only");
    this.#printer = button("Print as cards", printCards);
    this.#printer.classList.add("rp-list-printer", "screen-only");
    const field = html("div", { class: "rp-field" }, this.box);
    const bar = html("div", { class: "rp-row" }, field, this.#opener, this.#roller);
    this.elements = [
      html("div", { class: "rp-card screen-only" }, bar, this.#panel, this.#news),
      html(
        "div",
        { class: "rp-list-summary", tabindex: -1 },
        this.#count,
        this.#terms,
        this.#clear,
        this.#printer,
        this.#unjudged,
      ),
    ];
  }

  /**
   * @param {number} shown
   * @param {Map<string, number>[]} counts
   * @param {number} unjudged
   */
  show(shown, counts, unjudged) {
    const { find, filters } = this.#query;
    if (this.box.value !== find) this.box.value = find;
    this.#filters.forEach((controls, at) => controls.show(counts[at]));
    const terms = filters.flatMap(termsOf).map(([words, remove]) => {
      const term = button(words, () => {
        remove();
        this.#takeBack();
      });
      term.ariaLabel = `Remove ${words}`;
      return term;
    });
    const typed = find.trim() && html("q", { class: "paper-only" }, find);
    this.#terms.replaceChildren(typed, ...terms);
    this.#clear.hidden = !terms.length && !find;
    this.#roller.disabled = !shown;
    this.#printer.toggleAttribute("disabled", !shown);
    const [some, all] = [shown, this.#total].map((count) => count.toLocaleString("en"));
    setText(this.#count, `${some} of ${all} shown`);
    const leftOut = unjudged === 1
      ? "1 entry is left out because it has no number to compare."
      : `${
        unjudged.toLocaleString("en")
      } entries are left out because they have no number to compare.`;
    setText(this.#unjudged, unjudged ? leftOut : "");
  }

  /** @param {string} words for a screen reader */
  announce(words) {
    this.#news.textContent = words;
  }

  /** @param {boolean} areShown */
  #showFilters(areShown) {
    this.#panel.hidden = !areShown;
    this.#opener.ariaExpanded = `${areShown}`;
  }

  /** The button that was pressed is about to vanish, and the box would raise a phone's keyboard. */
  #takeBack() {
    this.#count.parentElement?.focus({ preventScroll: true });
    this.#changed();
  }
}
