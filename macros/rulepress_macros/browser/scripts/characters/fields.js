// The panel's boxes: each shows what is stored, and sends what is typed, key by key.
import { closest, html, part, parts, valueOf } from "../core/dom.js";
import { waiting } from "./operations.js";
import { newId } from "../core/storage.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {import("./character-store.js").Character} Character
 * @typedef {{id: number, name: string, size: number}} Item
 */

const FIELD = ":is(input, select, textarea)[data-key]";

/**
 * @param {Character} character
 * @param {DOMStringMap} place a field's data attributes
 */
function storedValue(character, { key = "", item, part }) {
  const value = character[key];
  if (!item) return value;
  return Array.isArray(value) ? value.find(({ id }) => `${id}` === item)?.[part ?? ""] : "";
}

/**
 * @param {HTMLElement} list
 * @param {Item[]} items
 */
function drawItems(list, items) {
  const { list: key, unit } = list.dataset;
  const rows = new Map(parts(list, "li").map((row) => [row.dataset.item, row]));
  rows.forEach((row, item) => items.some(({ id }) => `${id}` === item) || row.remove());
  items.forEach(({ id, name }, position) => {
    const place = { "data-key": key, "data-item": id };
    const row = rows.get(`${id}`) ?? html(
      "li",
      { class: "rp-field", "data-item": id },
      html("input", { ...place, "data-part": "name" }),
      html("input", { ...place, "data-part": "size", inputmode: "decimal" }),
      html("button", { ...place, type: "button", class: "rp-button", "data-action": "drop" }, "×"),
    );
    [`Item ${position + 1}`, `${unit}: ${name}`, `Remove ${name}`].forEach((label, at) =>
      row.children[at].setAttribute("aria-label", label)
    );
    if (list.children[position] !== row) list.insertBefore(row, list.children[position] ?? null);
  });
}

export class Fields {
  #panel;
  /** @type {{field: Element, burst: string, stored?: unknown} | null} one spell of typing */
  #typing = null;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
    panel.addEventListener("input", (event) => {
      const field = closest(event, FIELD);
      if (field) this.#send(field);
    });
    panel.addEventListener("focusout", (event) => {
      if (event.target !== this.#typing?.field) return;
      this.#typing = null;
      this.draw();
    });
  }

  /** Lets go of what was typed and refused, as when another character is chosen. */
  forget() {
    this.#typing = null;
    for (const field of parts(this.#panel, "[aria-invalid]")) field.ariaInvalid = null;
  }

  draw() {
    const { seat, sample } = this.#panel;
    const character = { ...sample, ...seat.character };
    const unanswered = waiting().filter(({ target }) => target === seat.chosen)
      .map(({ operation }) => operation).filter(({ kind }) => kind.startsWith("write"));
    for (const list of parts(this.#panel, "[data-list]")) {
      const items = character[list.dataset.list ?? ""];
      drawItems(list, Array.isArray(items) ? items.filter((item) => item?.id) : []);
    }
    for (const field of parts(this.#panel, FIELD)) {
      const { key, item, part } = field.dataset;
      const sent = unanswered.findLast((one) =>
        one.key === key && (!item || (`${one.item}` === item && one.part === part))
      );
      const value = storedValue(character, field.dataset);
      if (field === this.#typing?.field) {
        const isOurs = sent || !("stored" in this.#typing) || this.#typing.stored === value;
        if (isOurs) continue;
        this.#typing = null;
      }
      // A refused number gives way to the stored one, but refused prose is left to be shortened.
      if (field.ariaInvalid && field.matches("[data-prose], [data-part=name]")) continue;
      field.ariaInvalid = null;
      const shown = sent ? sent.value : value;
      if (field.type === "checkbox") field.checked = Boolean(shown);
      else if (field.value !== `${shown ?? ""}`) field.value = `${shown ?? ""}`;
    }
  }

  /** @param {HTMLInputElement} field */
  async #send(field) {
    const { key, item, part } = field.dataset;
    if (field.matches("select, [type=checkbox]")) this.#typing = null;
    else if (field !== this.#typing?.field) this.#typing = { field, burst: newId() };
    const typing = this.#typing;
    delete typing?.stored;
    const value = valueOf(field);
    const { record, error } = await this.#panel.change({
      ...item ? { kind: "write_item", item: Number(item), part } : { kind: "write" },
      key,
      value,
      burst: typing?.burst ?? "",
    });
    if (valueOf(field) !== value) return; // a later keystroke will have the last word
    if (typing && record) typing.stored = storedValue(record, field.dataset);
    field.ariaInvalid = error ? "true" : null;
  }
}

/**
 * Empties a form of the panel for its next use, and returns what was in it with a way to put it back.
 * @param {HTMLFormElement} form
 */
export function takeValues(form) {
  const values = Object.fromEntries(parts(form, "input").map(({ name, value }) => [name, value]));
  form.reset();
  const putBack = () =>
    Object.entries(values).forEach(([name, value]) => part(form, `[name=${name}]`).value ||= value);
  return { values, putBack };
}
