// The options that came with a link or a file change nothing until the player accepts them.
import { notify, withdraw } from "../../core/notices.js";
import { choose } from "../../core/options.js";

export const QUESTION = "table-options";

/**
 * @param {import("../../core/runtime.js").Message | null} options as Python compared them
 * @param {string} news to say before the question
 * @param {() => void} answered called at once if there is nothing to ask
 */
export function offerOptions(options, news, answered) {
  if (!options?.question) return answered();
  /** @param {boolean} isAccepted */
  const answer = (isAccepted) => {
    if (isAccepted) choose(options.changes);
    withdraw(QUESTION);
    answered();
  };
  notify(QUESTION, `${news} ${options.question}`.trim(), {
    Accept: () => answer(true),
    "Keep my own": () => answer(false),
  });
}
