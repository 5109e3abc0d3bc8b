// What every request about sharing tells Python.
import { everyone } from "../../characters/character-store.js";
import { inTurn } from "../operations.js";
import { options } from "../../core/options.js";
import { ask } from "../../core/runtime.js";
import { FIRST_PAGE, ROOT } from "../../core/settings.js";

/** @typedef {import("../../core/runtime.js").Message} Message */

/**
 * Asks once every change made so far is in the records.
 * @param {HTMLElement} panel
 * @param {() => Message} request
 */
export function askInTurn(panel, request) {
  const site = { title: panel.dataset.book, home: FIRST_PAGE.storedAs || ROOT.href };
  return inTurn(() =>
    ask({ site, options, characters: Object.fromEntries(everyone()), ...request() })
  );
}
