// The list of all a book's random tables, narrowed as the reader types.
import { part, parts, setText } from "../core/dom.js";
import { plain } from "../core/letters.js";
import { ready } from "../core/runtime.js";
import { Widget } from "../core/signals.js";
import { fetchShelf } from "./table-shelf.js";

export class TableIndex extends Widget {
  /** @override */
  start() {
    part(this, "input").addEventListener("input", () => this.#filter());
    ready.then(fetchShelf);
  }

  #filter() {
    const words = plain(part(this, "input").value).split(/\s+/).filter(Boolean);
    for (const group of parts(this, "[data-group]")) {
      const page = part(group, "p").textContent;
      for (const item of parts(group, "li")) {
        const text = plain(`${page} ${item.firstElementChild?.textContent}`);
        item.hidden = !words.every((word) => text.includes(word));
      }
      group.hidden = !group.querySelector("li:not([hidden])");
    }
    const shown = parts(this, "li:not([hidden])").length;
    const count = shown ? `${shown} of ${parts(this, "li").length} shown.` : "No table matches.";
    setText(part(this, "[role=status]"), words.length ? count : "");
  }
}
