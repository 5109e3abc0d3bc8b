// The page and its table of contents keep room for the tray, so that it covers nothing for good.
import { parts } from "../core/dom.js";
import { TRAY } from "../core/notices.js";
import { listen } from "../core/signals.js";

let height = 0;

/** Set on each element directly: a custom property of the page's would restyle all of it. */
function keepRoom() {
  document.body.style.paddingBottom = `${height}px`;
  document.documentElement.style.scrollPaddingBottom = `${height + 8}px`;
  for (const contents of parts(document, ".md-sidebar--secondary .md-sidebar__scrollwrap")) {
    // Material fits this to the window, so a border takes the tray's height out of its view.
    contents.style.borderBottom = `${height}px solid transparent`;
  }
}

new ResizeObserver(() => {
  height = TRAY.offsetHeight;
  keepRoom();
}).observe(TRAY);
listen("page", keepRoom);
