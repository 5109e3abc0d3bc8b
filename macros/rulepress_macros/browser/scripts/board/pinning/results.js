// Dice in a sentence and the rows of tasks have no room for a pin, so their result in the tray carries it.
import { chosenId } from "../board-store.js";
import { WIDGETS } from "../../reference/cutting.js";
import { parts } from "../../core/dom.js";
import { pinSlot } from "../../core/pin-slot.js";
import { pinsOf } from "../pins.js";
import { placeOfRoll, placeOfTable } from "./places.js";
import { findRoll, nameOf, ROLL } from "../rolls.js";

/**
 * The roll as the book prints it. A character's panel repeats those of its page.
 * @param {Element} button
 */
function printed(button) {
  const roll = /** @type {HTMLElement | null} */ (button.closest(ROLL));
  const home = roll?.closest("rp-excerpt, article");
  if (!roll || !home || (home.matches("article") && roll.closest("rp-board"))) return null;
  if (roll.matches(".rp-pinned-roll")) return null;
  if (!roll.closest(WIDGETS) || home.matches("rp-excerpt")) return roll;
  return findRoll(parts(home, ROLL).filter((one) => !one.closest(WIDGETS)), nameOf(roll, []));
}

document.addEventListener("rolled", (event) => {
  const { target, detail: { item, title } } = /** @type {CustomEvent} */ (event);
  const roll = printed(/** @type {Element} */ (target));
  const table = roll && placeOfTable(roll);
  if (table) return item.append(pinSlot(table.address, table.name || title));
  const place = roll && placeOfRoll(roll);
  if (!place) return;
  const isTaken = document.querySelector(
    `rp-pin-slot[data-name="${CSS.escape(title)}"]:not([data-roll-name])`,
  ) || pinsOf(chosenId()).some((pin) => pin.title === title && !pin.roll);
  const name = isTaken ? `${title} (roll)` : title;
  item.append(pinSlot(place.address, name, { "data-roll-name": place.roll }));
});
