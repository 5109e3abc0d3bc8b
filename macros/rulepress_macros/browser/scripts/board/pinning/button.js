// The button in a pin's slot: it shows whether its thing is on the board, and puts it there or takes it off.
import { choose, chosenId, everyBoard, recordOf } from "../board-store.js";
import { html, part, parts } from "../../core/dom.js";
import { mention, TRAY } from "../../core/notices.js";
import { leave } from "../operations.js";
import { pinsOf } from "../pins.js";
import { fromRoot } from "./places.js";
import { isSameRoll } from "../rolls.js";
import { FIRST_PAGE, ROOT } from "../../core/settings.js";
import { listen } from "../../core/signals.js";
import { newId } from "../../core/storage.js";
import { isSecondTap } from "../../core/taps.js";

const ARROWS = "The up and down arrows lead to the other pins.";
/** @type {import("../pins.js").Pin[]} read once for all the buttons */
let pins = [];
/** @type {PinSlot | null} */
let lastPressed = null;

class PinSlot extends HTMLElement {
  #address = "";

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

  #pressed() {
    if (isSecondTap() && (lastPressed === this || TRAY.contains(this))) return;
    lastPressed = this;
    if (recordOf(chosenId())?._deleted) choose([...everyBoard().keys()].at(-1) ?? newId());
    const [board, old, { name: title, rollName: roll = "" }] = [
      chosenId(),
      this.#pin,
      this.dataset,
    ];
    if (old) {
      const step = leave(board, { kind: "unpin", thing: old.id });
      tell(`Unpinned “${title}”.`, () => leave(board, { kind: "undo", value: step }));
    } else {
      const thing = leave(board, { kind: "pin", value: { address: this.#address, roll, title } });
      tell(`Pinned “${title}”.`, () => leave(board, { kind: "unpin", thing }));
    }
  }
}

/**
 * @param {string} text
 * @param {() => void} undo
 */
function tell(text, undo) {
  const origin = lastPressed?.querySelector("button");
  const notice = mention("pin", text, {
    Undo: () => {
      if (isSecondTap()) return; // it came up under the finger
      undo();
      mention("pin", `Undone: ${text}`);
      origin?.focus({ preventScroll: true });
    },
  });
  if (document.querySelector("rp-board")) return;
  const href = new URL(FIRST_PAGE.board, ROOT).href;
  notice.append(html("a", { href, class: "rp-button", "data-no-preview": true }, "Open the board"));
}

function refresh() {
  pins = recordOf(chosenId())?._deleted ? [] : pinsOf(chosenId());
  for (const slot of parts(document, "rp-pin-slot")) if (slot instanceof PinSlot) slot.show();
}

// The tray may come up between the halves of a double tap, with a link or a roll under the finger.
addEventListener("click", (event) => {
  const isStray = isSecondTap() && event.target instanceof Node && TRAY.contains(event.target);
  if (!isSecondTap()) lastPressed = null;
  if (!isStray || !lastPressed) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

listen("board", refresh);
refresh();
customElements.define("rp-pin-slot", PinSlot);
