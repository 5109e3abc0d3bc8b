// Drops the second half of a double tap when the first may have put something else under the finger.
// Such a button has `data-shifts`, which is "again" if two quick taps on it mean two.
import { closest } from "../core/dom.js";
import { isSecondTap } from "../core/taps.js";

const SHIFTING = "[data-shifts], rp-board :is(.rp-news, .rp-history) button";
/** @type {Element | null} what the latest tap was on, if that shifts the page */
let latest = null;

addEventListener("click", (event) => {
  const shifter = closest(event, SHIFTING);
  const isRepeatable = shifter === latest && shifter?.dataset.shifts === "again";
  if (!isSecondTap() || isRepeatable || !(latest || shifter)) {
    latest = shifter;
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}, true);
