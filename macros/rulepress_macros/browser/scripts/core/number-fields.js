// A number is nearly always replaced whole: typing −3 in front of 0 must not make −30.
import { closest } from "./dom.js";

const NUMBERS = ".rp-card [type=number], .rp-tray [type=number]";
/** @type {HTMLInputElement | null} the field that the click under way is giving focus to */
let entering = null;

document.addEventListener("focusin", (event) => closest(event, NUMBERS)?.select());
document.addEventListener("mousedown", (event) => {
  const field = closest(event, NUMBERS);
  entering = field === document.activeElement ? null : field;
});
// WebKit would end that click by putting a caret in place of the selection.
document.addEventListener("mouseup", (event) => {
  if (!entering || event.target !== entering) return;
  event.preventDefault();
  entering.select();
});
