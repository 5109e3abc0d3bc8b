// A list of entries, which filters and sorts without Python. Its address is its whole state.
import { closest, part } from "../../core/dom.js";
import { isResumed, keyOnPage, notePlaces, remember } from "./address.js";
import { chosen, sorted } from "./choosing.js";
import { addStep, removeStep } from "./entry-history.js";
import { mention } from "../../core/notices.js";
import { Pane } from "./pane.js";
import { Query } from "./query.js";
import { listingIn } from "./rows.js";
import { listen } from "../../core/signals.js";
import { Table } from "./table.js";
import { Toolbar } from "./toolbar.js";

/** @import { Row } from "./rows.js" */

const ROOM_FOR_TWO = 700; // pixels

class EntryList extends HTMLElement {
  /** @type {Row[]} The rows that the query lets through, in order, whether drawn yet or not. */
  shown = [];
  /** @type {Row[]} */
  #ordered = [];
  #leaving = new AbortController();
  #frame = part(this, ".rp-list-rows");
  #listing = listingIn(this);
  #query = new Query(keyOnPage(this), this.#listing.fields);
  #pane = new Pane(this, this.#frame, () => this.#paneChanged());
  #toolbar = new Toolbar(this.#listing, this.#query, {
    changed: () => this.#changed(),
    roll: () => this.#roll(),
    printCards: () => this.#printCards(),
  });
  #table = new Table(this.#frame, this.#listing, {
    sortBy: (heading) => this.#sortBy(heading),
    showAll: () => this.#showAll(),
  });
  #sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

  connectedCallback() {
    const [{ signal }, path] = [this.#leaving, location.pathname];
    this.prepend(...this.#toolbar.elements);
    this.#query.read(location.search);
    this.#restore();
    this.#fit();
    [this, part(document, ".rp-tray")].forEach((one) => this.#sizes.observe(one));
    this.addEventListener("keydown", (event) => this.#pressed(event));
    // Ahead of the theme, which would follow a row's link.
    addEventListener("click", (event) => this.#clicked(event), { capture: true, signal });
    addEventListener("popstate", () => path === location.pathname && this.#follow(), { signal });
    addEventListener("beforeprint", () => this.#drawAtOnce(true), { signal });
    addEventListener("afterprint", () => this.#drawAtOnce(), { signal });
  }

  disconnectedCallback() {
    this.#leaving.abort();
    this.#sizes.disconnect();
  }

  #fit() {
    const header = part(document, ".md-header")?.offsetHeight ?? 0;
    const isWide = this.offsetWidth >= ROOM_FOR_TWO;
    if (isWide !== this.hasAttribute("data-wide")) {
      this.toggleAttribute("data-wide", isWide);
      this.#pane.place();
    }
    this.style.setProperty("--rp-header", `${header}px`);
    this.#pane.keepClearOf(part(document, ".rp-tray").offsetHeight);
    this.#table.fit();
  }

  /** Back and Forward within the page most often leave the list as it is. */
  #follow() {
    const before = this.#query.written("");
    this.#query.read(location.search);
    if (this.#query.written("") !== before) this.#restore();
  }

  #restore() {
    this.#ordered = sorted(this.#listing, this.#query.sort);
    this.#choose();
    const row = this.#listing.rows.find(({ key }) => key === this.#query.open);
    this.#drawAtOnce(); // since Back returns to a place in it
    if (row) this.#pane.open(row, { atTop: !isResumed() });
    else this.#pane.close();
  }

  #choose() {
    const { shown, counts, unjudged } = chosen(this.#ordered, this.#query);
    this.shown = shown;
    this.#toolbar.show(shown.length, counts, unjudged);
    this.#table.showOrder(this.#query.sort);
  }

  #changed() {
    this.#query.rows = "";
    if (!this.#pane.isBeside) this.#pane.close();
    this.#choose();
    this.#table.draw(this.shown, {});
    remember(this.#query);
  }

  #paneChanged() {
    const { row, isBeside } = this.#pane;
    if (row && !isBeside && !this.#query.open) {
      addStep(this, (isClosed) => isClosed ? remember(this.#query) : this.#pane.leave());
    }
    this.#query.open = row?.key ?? "";
    this.#table.fit();
    remember(this.#query);
    if (!row) removeStep(this);
  }

  #drawAtOnce(whole = this.#query.rows === "all") {
    this.#table.draw(this.shown, { whole, atOnce: true });
    this.#pane.place();
  }

  #showAll() {
    const next = this.shown.find(({ element }) => !element.isConnected);
    this.#query.rows = "all";
    this.#drawAtOnce();
    next?.link.focus();
    remember(this.#query);
  }

  /** @param {string} heading upwards, then downwards, then as the book has them */
  #sortBy(heading) {
    const turns = [heading, `-${heading}`, ""];
    this.#query.sort = turns[turns.indexOf(this.#query.sort) + 1] ?? heading;
    this.#ordered = sorted(this.#listing, this.#query.sort);
    this.#changed();
    if (this.#frame.getBoundingClientRect().top < 0) this.#frame.scrollIntoView();
  }

  #roll() {
    const drawn = Math.floor(Math.random() * this.shown.length);
    const note = `Rolled ${drawn + 1} of ${this.shown.length}.`;
    this.#pane.open(this.shown[drawn], { atTop: true, note });
    this.#toolbar.announce(`Rolled ${this.shown[drawn].name}.`);
  }

  #printCards() {
    import("./list-cards.js").then(
      ({ previewCards }) => previewCards(this.#listing.name, this.shown),
      () => mention("cards", "The cards could not be made. Go online, and reload the page."),
    );
  }

  /** @param {Event} event */
  #rowAt(event) {
    const element = closest(event, "tr");
    return this.shown.find((row) => row.element === /** @type {Element | null} */ (element));
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const row = this.#rowAt(event);
    const isSelecting = !closest(event, "a") && getSelection()?.toString();
    if (!row || isModified(event) || isSelecting || closest(event, "rp-pin-slot")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail > 1) return; // the second half of a double click
    if (event.detail && this.#pane.isAt(row)) this.#pane.leave();
    else this.#pane.enter(row);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (isModified(event) || event.isComposing) return;
    const { key, target } = event;
    const row = this.#rowAt(event);
    const isInBox = target === this.#toolbar.box;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (key === "Escape" && this.#pane.row && !isInBox) this.#pane.leave();
    else if (key === "Enter" && isInBox && this.shown.length) this.#pane.enter(this.shown[0]);
    else if (step && (row || isInBox)) this.#goTo((row ? this.shown.indexOf(row) : -1) + step);
    else return;
    event.preventDefault();
  }

  /** @param {number} position among the rows shown. The box comes before the first. */
  #goTo(position) {
    const row = this.shown[position];
    if (position < 0) this.#toolbar.box.focus();
    if (!row?.element.isConnected) return;
    row.link.focus();
    if (this.#pane.row && this.#pane.isBeside) this.#pane.open(row);
  }
}

/** @param {MouseEvent | KeyboardEvent} event */
function isModified({ altKey, ctrlKey, metaKey, shiftKey }) {
  return altKey || ctrlKey || metaKey || shiftKey;
}

notePlaces();
listen("page", notePlaces);
customElements.define("rp-list", EntryList);
