// Changes the board in use, and tells the reader how that went.
import { chosenId } from "./board-store.js";
import { mention } from "../core/notices.js";
import { operate } from "./operations.js";

/**
 * @param {import("../core/runtime.js").Message} operation
 * @param {{quietly?: boolean, prompting?: import("../core/operations.js").Asker}} [manner] a quiet
 *   change, such as a keystroke, is spoken of only if it is refused
 */
export async function change(operation, { quietly = false, prompting } = {}) {
  const answer = await operate(chosenId(), operation, { prompting });
  if (answer.error || (answer.message && !quietly)) {
    mention("board", answer.error ?? answer.message);
  }
  return answer;
}
