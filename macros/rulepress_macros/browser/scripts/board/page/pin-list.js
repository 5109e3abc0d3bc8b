// The pins of the board in use, in their order, and what the reader does to them.
import { chosenId } from "../board-store.js";
import { closest, part, parts } from "../../core/dom.js";
import { change } from "../changing.js";
import { fill } from "./pin-contents.js";
import { PinRow } from "./pin-row.js";
import { pinsOf } from "../pins.js";
import { listen, Widget } from "../../core/signals.js";
import { steadily } from "../../core/taps.js";

/** Folds that follow one another are one step, so that they do not fill the history. */
const FOLDING = "folding";

export class Pins extends Widget {
  /** @type {Map<string, PinRow>} by id, in their order */
  #rows = new Map();
  #boardId = "";

  /** @override @param {AbortSignal} leaving */
  start(leaving) {
    listen("board", () => steadily(this, () => this.#draw()), leaving);
    listen("excerpt", () => this.#sayWhoseOnce(), leaving);
    addEventListener("online", () => this.#fetchAgain(), { signal: leaving });
    this.addEventListener("click", (event) => this.#tapped(event));
    this.#draw();
  }

  /** @param {import("../../core/runtime.js").Message} operation */
  #change(operation, { quietly = true } = {}) {
    change(operation, { quietly });
    steadily(this, () => this.#draw());
  }

  #fetchAgain() {
    fill([...this.#rows.values()].filter((row) => row.isUnfetched));
  }

  /** @param {Event} event */
  #tapped(event) {
    if (closest(event, "rp-excerpt")) return;
    const action = closest(event, "[data-action]")?.dataset.action;
    const thing = closest(event, "[data-pin-id]")?.dataset.pinId ?? "";
    const row = this.#rows.get(thing);
    if (!row) return;
    const ids = [...this.#rows.keys()];
    const at = ids.indexOf(thing);
    switch (action) {
      case "fold":
        return this.#change({ kind: "fold_pin", thing, value: !row.pin.is_folded, burst: FOLDING });
      case "up":
        return at > 0 && this.#change({ kind: "move_pin", thing, value: ids[at - 1] });
      case "down":
        return ids[at + 1] && this.#change({ kind: "move_pin", thing, value: ids[at + 2] ?? "" });
      case "remove": {
        this.#change({ kind: "unpin", thing }, { quietly: false });
        const next = this.#rows.get(ids[at + 1] ?? ids[at - 1])?.element;
        const heir = next
          ? part(next, "[data-action=fold]")
          : part(document, "[data-action=add_note]");
        return heir.focus({ preventScroll: true });
      }
      case "note":
        return row.openNote();
      case "retry":
        return this.#fetchAgain();
      case "reload":
        return location.reload();
    }
  }

  addNote() {
    this.#change({ kind: "pin", value: {} });
    [...this.#rows.values()].at(-1)?.openNote();
  }

  /** Whose odds they are is said under the first open pin of each class. */
  #sayWhoseOnce() {
    const said = new Set();
    for (const line of parts(this, ".rp-pin-body:not([hidden]) [data-whose]")) {
      line.classList.toggle("rp-said", said.has(line.dataset.class));
      said.add(line.dataset.class);
    }
  }

  #draw() {
    const list = part(this, ".rp-pin-list");
    const [pins, before, boardId] = [pinsOf(chosenId()), this.#rows, chosenId()];
    this.#rows = new Map(pins.map((pin) => {
      const row = boardId === this.#boardId ? before.get(pin.id) : null;
      const isSame = row?.pin.address === pin.address && row.pin.roll === pin.roll;
      return [pin.id, isSame ? row : new PinRow(pin, boardId)];
    }));
    this.#boardId = boardId;
    before.forEach((row, id) => this.#rows.get(id) === row || row.element.remove());
    const focused = document.activeElement;
    const rows = [...this.#rows.values()];
    const fresh = rows.filter(({ element, pin }) => pin.address && !element.isConnected);
    rows.forEach((row, at) => {
      row.draw(pins[at], { isFirst: at === 0, isLast: at === pins.length - 1 });
      const occupant = list.children[at] ?? null;
      if (occupant !== row.element) list.insertBefore(row.element, occupant);
    });
    // An element that is moved loses the focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      focused.focus({ preventScroll: true });
    }
    part(this, ".rp-no-pins").hidden = pins.length > 0;
    this.#sayWhoseOnce();
    fill(fresh);
  }
}
