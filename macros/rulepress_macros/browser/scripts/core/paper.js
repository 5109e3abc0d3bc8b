// A page made for printing. While it is open, it is all that prints.
import { button, definitions, drawTable, html, part } from "./dom.js";
import { listen } from "./signals.js";

const LARGEST_POINTS = 10.5;
const SMALLEST_POINTS = 8;
/** The text block that both A4 and US Letter can hold is 180 by 246 mm. */
const PAGE_PROPORTION = 246 / 180;

function preview() {
  return /** @type {HTMLDialogElement | null} */ (document.querySelector(".rp-paper"));
}

/**
 * @param {string} title
 * @param {HTMLElement} sheet
 * @returns {HTMLDialogElement | null} null at the second half of a double click
 */
export function openPreview(title, sheet) {
  if (preview()) return null;
  const dialog =
    /** @type {HTMLDialogElement} */ (html("dialog", { class: "rp-paper", "aria-label": title }));
  const controls = [button("Print", () => print()), button("Close", () => dialog.close())];
  dialog.append(html("div", { class: "rp-row screen-only" }, ...controls), sheet);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function printAlone(title, ...content) {
  const sheet = html("div", { class: "rp-sheet" }, html("h2", {}, title), ...content);
  if (!openPreview(title, sheet)) return;
  fitToOnePage(sheet);
  fitToScreen();
  print();
}

/** The sheet keeps the paper's layout, so a narrow screen shows it smaller. */
export function fitToScreen() {
  const dialog = preview();
  if (!dialog) return;
  const sheet = part(dialog, ".rp-sheet");
  sheet.style.removeProperty("--rp-scale");
  const room = dialog.clientWidth - 2 * sheet.offsetLeft;
  sheet.style.setProperty("--rp-scale", `${Math.min(1, room / sheet.scrollWidth)}`);
}

/**
 * Rows close up before the type shrinks, and a word is broken only if nothing else will do.
 * @param {HTMLElement} sheet
 */
function fitToOnePage(sheet) {
  const isTooWide = () => sheet.scrollWidth > sheet.clientWidth;
  for (let points = LARGEST_POINTS; points >= SMALLEST_POINTS; points -= 0.5) {
    sheet.style.fontSize = `${points}pt`;
    for (const isClose of [false, true]) {
      sheet.classList.toggle("rp-close-set", isClose);
      if (sheet.offsetHeight <= sheet.offsetWidth * PAGE_PROPORTION && !isTooWide()) return;
    }
  }
  sheet.classList.toggle("rp-squeezed", isTooWide());
}

/**
 * @typedef {[string, string]} Line
 * @param {{name: string, unit: string, lines: number, items: Line[], total: string}} list
 */
function drawList({ name, unit, lines, items, total }) {
  const rows = Array.from({ length: Math.max(lines, items.length) }, (_, index) => ({
    cells: [`${index + 1}. ${items[index]?.[0] ?? ""}`, items[index]?.[1] ?? ""],
  }));
  const headings = [{ text: name, prose: true }, { text: unit, prose: false }];
  return drawTable({ caption: "", headings, rows, notes: total ? [total] : [] });
}

/** @param {import("./runtime.js").Message} sheet */
export function printSheet({ title, identity, scores, figures, rolls, notes, lists }) {
  /** @type {Line[][]} */
  const groups = [identity, scores, figures, ...notes.map((/** @type {Line} */ note) => [note])];
  const boxes = groups.filter((group) => group.length).map((group) =>
    html("dl", {}, ...definitions(group))
  );
  const tables = [...rolls.rows.length ? [drawTable(rolls)] : [], ...lists.map(drawList)];
  printAlone(title, ...boxes, html("div", { class: "rp-sheet-tables" }, ...tables));
}

addEventListener("resize", fitToScreen);

// A preview belongs to its page, which Back may leave or return to without reloading.
addEventListener("popstate", () => preview()?.close());
listen("page", () => preview()?.close());

// A closed <details> prints closed, whatever the style sheet says.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter(({ open }) => !open);
  closed.forEach((details) => details.open = true);
  addEventListener("afterprint", () => closed.forEach((details) => details.open = false), {
    once: true,
  });
});
