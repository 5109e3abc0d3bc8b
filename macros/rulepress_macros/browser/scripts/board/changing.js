// Changes the board in use, and tells the reader how that went, with the way to take it back.
import { chosenId } from "./board-store.js";
import { mention, withdraw } from "../core/notices.js";
import { operate } from "./operations.js";
import { load } from "../core/runtime.js";
import { isSecondTap } from "../core/taps.js";

/** @typedef {import("../core/runtime.js").Message} Message */

/** The board's own line of news, while its page is shown. Anywhere else, news goes to the tray. */
function newsOnPage() {
  const page = document.querySelector("rp-board");
  return /** @type {import("./page/page.js").BoardPage | null} */ (page)?.news;
}

/**
 * @param {string} text
 * @param {{target?: string, step?: string, quiet?: boolean, undo?: () => unknown}} [about] the step
 *   that Undo takes back or, on the board's page, how to undo what was no step of a board
 */
export function tell(text, { target = chosenId(), step, quiet, undo } = {}) {
  const news = newsOnPage();
  if (news) {
    if (undo) return news.say(text, { steps: [], undo });
    const isElsewhere = step && target !== chosenId();
    return news.say(text, isElsewhere ? { steps: [[target, step]] } : { step, quiet });
  }
  if (quiet || !text) return;
  const Undo = () => isSecondTap() || change({ kind: "undo", value: step }, { target });
  mention("board", text, step ? { Undo, OK: () => withdraw("board") } : undefined);
}

/**
 * @param {Message} operation
 * @param {object} [manner]
 * @param {boolean} [manner.quietly] a change that is plain to see, such as a keystroke, covers
 *   nothing with its news unless it is refused
 * @param {import("../core/operations.js").Asker} [manner.prompting]
 * @param {string} [manner.target] a board other than the one in use
 */
export async function change(operation, { quietly = false, prompting, target = chosenId() } = {}) {
  if (newsOnPage()) load(); // which a reader who saves data has not yet done
  const answer = await operate(target, operation, { prompting });
  const { error, message = "", step, cancelled } = answer;
  if (!cancelled) tell(error ?? message, { target, step, quiet: quietly && !error });
  return answer;
}
