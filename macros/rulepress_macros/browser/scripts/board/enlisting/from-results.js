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
export async function sendResult(creature, howMany, source) {
  const hasChoice = creature.printed && creature.dice;
  if (howMany !== null && !hasChoice) {
    if ((await enlist(creature, howMany)).step) showJoined(creature, howMany, source);
    return;
  }
  const form = questions([creature], (haveJoined) => {
    withdraw("enlisting");
    source.focus({ preventScroll: true });
    if (haveJoined) showJoined(creature, howMany, source);
  }, howMany ?? "");
  const question = howMany === null
    ? `${creature.name}: how many join the fight?`
    : `${creature.name}: are hit points rolled, or as printed?`;
  mention("enlisting", question);
  part(TRAY, "[data-notice=enlisting] button").replaceWith(form);
  // A count that is known needs no keyboard over the screen.
  if (howMany === null) begin(form);
  else part(form, "[type=submit]").focus();
}

/**
 * Away from the board, the news has a link to it instead.
 * @param {import("./sending.js").Creature} creature
 * @param {number | null} howMany
 * @param {HTMLElement} source
 */
function showJoined({ name }, howMany, source) {
  source.textContent = howMany === null ? `Add again: ${name}` : `Add again: ${howMany} × ${name}`;
  document.querySelector("rp-fight li:last-child")?.scrollIntoView({ block: "center" });
}
