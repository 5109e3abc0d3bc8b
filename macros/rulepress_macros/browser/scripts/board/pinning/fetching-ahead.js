// A tap on the way to the board asks for its pins' pages, which then come while it is being laid out.
import { inBook } from "../addresses.js";
import { chosenId } from "../board-store.js";
import { closest } from "../../core/dom.js";
import { pageAt } from "../../reference/fetched-pages.js";
import { pinsOf } from "../pins.js";
import { FIRST_PAGE, ROOT } from "../../core/settings.js";

const BOARD = new URL(FIRST_PAGE.board, ROOT).href;

addEventListener("click", (event) => {
  const link = closest(event, "a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.href !== BOARD) return;
  // After the theme has asked for the board itself.
  setTimeout(() => {
    for (const pin of pinsOf(chosenId())) {
      const address = inBook(pin.address);
      if (address) pageAt(address);
    }
  });
}, { capture: true });
