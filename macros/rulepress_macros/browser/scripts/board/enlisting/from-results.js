// The way to the fight from a table's result, in the tray or the log.
import { begin, questions } from "./questions.js";
import { part } from "../../core/dom.js";
import { mention, TRAY, withdraw } from "../../core/notices.js";
import { enlist } from "./sending.js";

/**
 * @param {import("./sending.js").Creature} creature
 * @param {number | null} howMany null if the result does not say, and the reader is then asked
 * @param {HTMLElement} source the button that was pressed
 */
export function sendResult(creature, howMany, source) {
  if (howMany !== null) return void enlist(creature, howMany);
  const form = questions([creature], () => {
    withdraw("enlisting");
    source.focus({ preventScroll: true });
  });
  mention("enlisting", `${creature.name}: how many join the fight?`);
  part(TRAY, "[data-notice=enlisting] button").replaceWith(form);
  begin(form);
}
