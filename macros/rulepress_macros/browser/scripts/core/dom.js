// Elements are built from text nodes only, so nothing that a reader types can become markup.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {{text: string, detail: string}} Cell
 * @typedef {object} Table
 * @property {string} caption
 * @property {{text: string, prose: boolean}[]} headings
 * @property {{cells: (string | Cell)[]}[]} rows
 * @property {string[]} notes
 */

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value === true ? "" : `${value}`);
  }
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that the build always writes.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function part(parent, selector) {
  return /** @type {HTMLInputElement} */ (parent.querySelector(selector));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function parts(parent, selector) {
  return /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {Event} event
 * @param {string} selector
 */
export function closest(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return /** @type {HTMLInputElement | null} */ (found);
}

/**
 * Leaves equal text alone, so that a screen reader does not announce it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLInputElement} control */
export function valueOf(control) {
  return control.type === "checkbox" ? control.checked : control.value;
}

/**
 * @param {string} text
 * @param {() => void} act
 */
export function button(text, act) {
  const made = html("button", { type: "button", class: "rp-button" }, text);
  made.addEventListener("click", act);
  return made;
}

/**
 * Calls the handler that a clicked button's `data-action` names.
 * @param {Element} parent
 * @param {Record<string, () => unknown>} handlers
 */
export function onAction(parent, handlers) {
  parent.addEventListener("click", (event) => {
    handlers[closest(event, "[data-action]")?.dataset.action ?? ""]?.();
  });
}

/**
 * @param {string} name
 * @param {string} json
 */
export function saveFile(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  html("a", { href, download: name }).click();
}

/** @param {[string, string][]} lines */
export function definitions(lines) {
  return lines.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
}

/** @param {Table} table */
export function drawTable({ caption, headings, rows, notes }) {
  /** @param {number} index */
  const style = (index) => headings[index].prose && "rp-prose";
  /** @param {string | Cell} cell @param {number} index */
  const drawCell = (cell, index) => {
    const { text, detail } = typeof cell === "string" ? { text: cell, detail: "" } : cell;
    const attributes = { scope: !index && "row", class: style(index) };
    return html(index ? "td" : "th", attributes, text, detail && html("small", {}, ` ${detail}`));
  };
  const head = headings.map(({ text }, at) => html("th", { scope: "col", class: style(at) }, text));
  const body = rows.map(({ cells }) =>
    cells.length === 1
      ? html("tr", { class: "rp-section" }, html("th", { colspan: headings.length }, `${cells[0]}`))
      : html("tr", {}, ...cells.map(drawCell))
  );
  const grid = html(
    "table",
    { class: "rp-table" },
    caption && html("caption", {}, caption),
    html("thead", {}, html("tr", {}, ...head)),
    html("tbody", {}, ...body),
  );
  const region = {
    class: "rp-scroll",
    tabindex: 0,
    role: "group",
    "aria-label": caption || "Rolls",
  };
  const footnotes = notes.map((note) => html("p", { class: "rp-note" }, note));
  return html("div", { class: "rp-figure" }, html("div", region, grid), ...footnotes);
}
