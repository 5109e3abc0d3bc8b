// The addresses that a board keeps, and its own.
import { parsed } from "../core/addresses.js";
import { html } from "../core/dom.js";
import { FIRST_PAGE, ROOT } from "../core/settings.js";

/**
 * Null unless it is in this book.
 * @param {unknown} address from the site's root
 */
export function inBook(address) {
  const found = address ? parsed(`${address}`, ROOT) : null;
  return found?.href.startsWith(ROOT.href) ? found : null;
}

export function linkToBoard() {
  const href = new URL(FIRST_PAGE.board, ROOT).href;
  return html("a", { href, class: "rp-button", "data-no-preview": true }, "Open the board");
}
