// A page made for printing. While it is open, it is all that prints.
import { button, definitions, drawTable, html } from "./dom.js";

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function printAlone(title, ...content) {
  const sheet = html("div", { class: "rp-sheet" }, html("h2", {}, title), ...content);
  const dialog =
    /** @type {HTMLDialogElement} */ (html("dialog", { class: "rp-paper", "aria-label": title }));
  const controls = [button("Print", () => print()), button("Close", () => dialog.close())];
  dialog.append(html("div", { class: "rp-row screen-only" }, ...controls), sheet);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  shrinkToOnePage(sheet);
  print();
}

/** @param {HTMLElement} sheet laid out at the size that both A4 and US Letter can hold */
function shrinkToOnePage(sheet) {
  const pageHeight = sheet.offsetWidth * 240 / 180;
  for (let points = 10.5; points >= 7; points -= 0.5) {
    sheet.style.fontSize = `${points}pt`;
    if (sheet.offsetHeight <= pageHeight) return;
  }
}

/** @param {import("./runtime.js").Message} sheet */
export function printSheet({ title, identity, scores, figures, rolls, background }) {
  const groups = [identity, scores, figures, background ? [["Background", background]] : []];
  const boxes = groups.filter((group) => group.length).map((group) =>
    html("dl", {}, ...definitions(group))
  );
  printAlone(title, ...boxes, ...rolls.rows.length ? [drawTable(rolls)] : []);
}

// A closed <details> prints closed, whatever the style sheet says.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter(({ open }) => !open);
  closed.forEach((details) => details.open = true);
  addEventListener("afterprint", () => closed.forEach((details) => details.open = false), {
    once: true,
  });
});
