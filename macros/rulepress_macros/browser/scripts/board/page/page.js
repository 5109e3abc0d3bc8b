// The board's page as a whole: its news and history, and whether its parts can be shown.
import { standIn } from "./adders.js";
import { chosenId, recordOf, VERSION } from "../board-store.js";
import { Boards } from "./boards.js";
import { closest, part, parts } from "../../core/dom.js";
import { change } from "../changing.js";
import { News } from "../../core/news.js";
import { Pins } from "./pin-list.js";
import { listen, Widget } from "../../core/signals.js";
import "../stray-taps.js";

export class BoardPage extends Widget {
  news = new News(this);
  #shown = "";

  /** @override @param {AbortSignal} leaving */
  start(leaving) {
    listen("board", () => this.#draw(), leaving);
    this.addEventListener("click", (event) => {
      const button = closest(event, ":is(.rp-news, .rp-history) [data-action=undo]");
      if (button) this.#undo(button);
      if (closest(event, ".rp-board-tools [data-action=add_note]")) {
        /** @type {Pins} */ (this.querySelector("rp-pins")).addNote();
      }
    });
    for (const adder of parts(this, ".rp-board-tools [data-part]")) standIn(adder, leaving);
    this.#draw();
  }

  /** @param {HTMLElement} button */
  async #undo(button) {
    const [target, value] = button.dataset.step
      ? [chosenId(), button.dataset.step]
      : this.news.offer.steps?.[0] ?? [];
    await (this.news.offer.undo?.() ?? change({ kind: "undo", value }, { target }));
    if (!button.offsetParent) part(this, ".rp-news p").focus({ preventScroll: true });
  }

  #draw() {
    const id = chosenId();
    const record = recordOf(id);
    part(this, ".rp-board-parts").hidden = (record?.version ?? VERSION) !== VERSION;
    if (id !== this.#shown && this.#shown) this.news.say("");
    this.#shown = id;
    this.news.draw(id, record?._history);
  }
}

customElements.define("rp-board", BoardPage);
customElements.define("rp-boards", Boards);
customElements.define("rp-pins", Pins);
