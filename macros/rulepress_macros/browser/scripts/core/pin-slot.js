// The place of a pin button, which board/pinning/ fills. A book with no board has none.
import { html } from "./dom.js";
import { FIRST_PAGE } from "./settings.js";

/**
 * @param {string} address of what it pins
 * @param {string} name
 * @param {import("./dom.js").Attributes} [more]
 */
export function pinSlot(address, name, more = {}) {
  if (!FIRST_PAGE.board) return "";
  return html("rp-pin-slot", { "data-address": address, "data-name": name, ...more });
}
