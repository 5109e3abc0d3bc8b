// Fetches what the board needs before it is asked for, so that it opens with no wait between steps.
import { inBook } from "../addresses.js";
import { chosenId } from "../board-store.js";
import { closest } from "../../core/dom.js";
import { pageAt } from "../../reference/fetched-pages.js";
import { pinsOf } from "../pins.js";
import { ready } from "../../core/runtime.js";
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

// A reader who has pins will soon want the board.
ready.then(() => {
  if (!pinsOf(chosenId()).length) return;
  Promise.allSettled([import("../board.js"), import("../enlisting/from-excerpts.js")]);
});
