// The button in a pin's slot: it shows whether its thing is on the board, and puts it there or takes it off.
import { inBook, linkToBoard } from "../addresses.js";
import { bearingsAt, bearingsIn, findIn, survey } from "../bearings.js";
import { chosenId } from "../board-store.js";
import { html, part, parts } from "../../core/dom.js";
import { mention } from "../../core/notices.js";
import { leave } from "../operations.js";
import { pinsOf } from "../pins.js";
import { fromRoot } from "./places.js";
import { isSameRoll } from "../rolls.js";
import { ROOT } from "../../core/settings.js";
import { listen } from "../../core/signals.js";
import "../stray-taps.js";

const ARROWS = "The up and down arrows lead to the other pins.";
/** @type {import("../pins.js").Pin[]} read once for all the buttons */
let pins = [];

/** @param {URL} address */
const isOnThisPage = ({ pathname }) => fromRoot(pathname) === fromRoot(location.pathname);

class PinSlot extends HTMLElement {
  #address = "";
  #isPinning = false;

  connectedCallback() {
    if (!this.firstChild) this.#fill();
    this.show();
  }

  #fill() {
    const { address = "", name, noStop, amongMany } = this.dataset;
    this.#address = fromRoot(address);
    // It has no text, so nothing of it is copied, searched or read as part of a title.
    const button = html("button", {
      type: "button",
      "data-shifts": true, // its news may come up under the finger
      "aria-label": `Pin ${name}`,
      "aria-description": amongMany !== undefined && ARROWS,
      tabindex: noStop !== undefined && -1,
    });
    button.addEventListener("click", () => this.#pressed());
    this.append(button);
  }

  get #pin() {
    const { rollName = "" } = this.dataset;
    return pins.find((one) => one.address === this.#address && isSameRoll(one.roll, rollName));
  }

  show() {
    const [button, isPinned] = [part(this, "button"), Boolean(this.#pin)];
    if (button.ariaPressed === `${isPinned}`) return;
    button.ariaPressed = `${isPinned}`;
    button.title = isPinned ? "Take off the board" : "Pin to the board";
  }

  async #pressed() {
    if (this.#isPinning) return;
    const [board, old] = [chosenId(), this.#pin];
    const { name: title, rollName: roll = "" } = this.dataset;
    if (old) {
      const step = leave(board, { kind: "unpin", thing: old.id });
      const undo = () => leave(board, { kind: "undo", value: step });
      return this.#offerUndo(`Unpinned “${title}”.`, undo);
    }
    const [address, place] = [this.#address, new URL(this.#address, ROOT)];
    this.#isPinning = true;
    const bearings = isOnThisPage(place)
      ? bearingsIn(part(document, "article"), place)
      : await bearingsAt(place);
    this.#isPinning = false;
    const thing = leave(board, { kind: "pin", value: { address, bearings, roll, title } });
    this.#offerUndo(`Pinned “${title}”.`, () => leave(board, { kind: "unpin", thing }));
  }

  /**
   * @param {string} text
   * @param {() => void} undo
   */
  #offerUndo(text, undo) {
    const notice = mention("pin", text, {
      Undo: () => {
        undo();
        mention("pin", `Undone: ${text}`);
        part(this, "button").focus({ preventScroll: true });
      },
    });
    if (!document.querySelector("rp-board")) notice.append(linkToBoard());
  }
}

/** A pin of this page counts for the place that it has today, and in doubt for none. */
function refresh() {
  /** @type {ReturnType<typeof survey> | undefined} */
  let places;
  pins = pinsOf(chosenId()).flatMap((pin) => {
    const old = inBook(pin.address);
    if (!old || !pin.bearings || !isOnThisPage(old)) return [pin];
    places ??= survey(part(document, "article"));
    const { address, isDoubtful } = findIn(places, old, pin.bearings);
    return isDoubtful ? [] : [{ ...pin, address: fromRoot(address.href) }];
  });
  for (const slot of parts(document, "rp-pin-slot")) if (slot instanceof PinSlot) slot.show();
}

listen("page", refresh);
listen("board", refresh);
refresh();
customElements.define("rp-pin-slot", PinSlot);
