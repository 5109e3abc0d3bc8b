// The reader's boards: which is in use, and making, naming, deleting and restoring them.
import * as store from "../board-store.js";
import { button, html, onAction, part, setText } from "../../core/dom.js";
import { change, tell } from "../changing.js";
import { waiting } from "../operations.js";
import { listen, Widget } from "../../core/signals.js";
import { newId } from "../../core/storage.js";

const FULL =
  `This browser keeps ${store.MOST_BOARDS} boards for a book. Delete one to make room for another.`;
const NEWER = "This board was saved by another version of the site, so it is left as it is. " +
  "Reload the site to update it, or choose another board.";
const DAMAGED = "A board stored in this browser is damaged and cannot be read. " +
  "It is under “Boards”, among the deleted ones, and nothing will be written over it.";

/**
 * Replaces a list's items only if they would differ, so that the focus and an open menu stay.
 * @param {HTMLElement} list
 * @param {[string, string][]} items an id and a name for each
 * @param {(id: string, name: string) => Element} draw
 */
function drawList(list, items, draw) {
  const shown = JSON.stringify(items);
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.replaceChildren(...items.map(([id, name]) => draw(id, name)));
}

/** @param {{deleted?: boolean}} [which] */
function namesOf(which) {
  return new Map([...store.everyBoard(which)].map(([id, { name }]) => [id, `${name}`]));
}

/** Whether there is room for another board. If not, the reader is told. */
function hasRoom() {
  const isFull = store.everyBoard().size >= store.MOST_BOARDS;
  if (isFull) tell(FULL);
  return !isFull;
}

export class Boards extends Widget {
  #chooser = part(this, "select");
  #name = part(this, "[name=name]");
  #title = part(document, "article h1") ?? html("h1");
  #shown = "";

  /** @override @param {AbortSignal} leaving */
  start(leaving) {
    part(this, ".rp-board-title").prepend(this.#title);
    listen("board", () => this.#draw(), leaving);
    this.#chooser.addEventListener("input", () => store.choose(this.#chooser.value));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#rename();
    });
    this.#name.addEventListener("keydown", ({ key }) => key === "Escape" && this.#endNaming());
    onAction(this, {
      manage: () => this.#toggle(),
      create: () => this.#create(),
      rename: () => part(this, "form").hidden ? this.#beginNaming() : this.#endNaming(),
      remove: () => change({ kind: "delete_board" }),
    });
    this.#draw();
  }

  /** With the names that Python has yet to hear of, and the board in use even if it is unmade. */
  #names() {
    const names = namesOf();
    for (const { target, operation: { kind, value } } of waiting()) {
      if (kind === "name_board") names.set(target, `${value}`);
    }
    const id = store.chosenId();
    return names.set(id, names.get(id) ?? this.dataset.firstName ?? "");
  }

  #toggle() {
    const panel = part(this, ".rp-card");
    panel.hidden = !panel.hidden;
    part(this, "[data-action=manage]").ariaExpanded = `${!panel.hidden}`;
  }

  #create() {
    if (!hasRoom()) return;
    const taken = [...this.#names().values()];
    let number = taken.length + 1;
    while (taken.includes(`Board ${number}`)) number++;
    const target = newId();
    change({ kind: "name_board", value: `Board ${number}` }, { target, quietly: true });
    store.choose(target);
    this.#beginNaming();
  }

  /** @param {boolean} isOpen */
  #showForm(isOpen) {
    part(this, "form").hidden = !isOpen;
    part(this, "[data-action=rename]").ariaExpanded = `${isOpen}`;
  }

  #beginNaming() {
    this.#showForm(true);
    this.#name.value = this.#names().get(store.chosenId()) ?? "";
    this.#name.focus();
    this.#name.select();
  }

  #endNaming() {
    this.#showForm(false);
    part(this, "[data-action=rename]").focus();
  }

  async #rename() {
    const { error } = await change({ kind: "name_board", value: this.#name.value });
    if (!error) this.#endNaming();
  }

  /** @param {string} target */
  async #restore(target) {
    if (!hasRoom()) return;
    const { error, message } = await change({ kind: "restore_board" }, { target });
    if (error) return;
    store.choose(target);
    tell(message);
    this.#chooser.focus();
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  #erase(id, name) {
    if (!confirm(`Erase “${name}”? This cannot be undone.`)) return;
    const inUse = store.chosenId();
    store.erase(id);
    store.choose(inUse);
    tell(`Erased “${name}”.`);
    this.#chooser.focus();
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  #deletedRow(id, name) {
    const restore = button("Restore", () => this.#restore(id));
    const erase = button("Erase for good", () => this.#erase(id, name));
    restore.ariaLabel = `Restore ${name}`;
    erase.ariaLabel = `Erase for good: ${name}`;
    restore.dataset.shifts = "";
    const buttons = store.recordOf(id) ? [restore, erase] : [erase];
    return html("li", { class: "rp-row" }, html("p", {}, name), ...buttons);
  }

  #draw() {
    const id = store.chosenId();
    const record = store.recordOf(id);
    if (id !== this.#shown) this.#showForm(false);
    this.#shown = id;
    drawList(this.#chooser, [...this.#names()], (value, name) => html("option", { value }, name));
    this.#chooser.value = id;
    setText(this.#title, this.#names().get(id) ?? "");
    part(this, "[data-action=remove]").disabled = !record;
    const [deleted, damaged] = [namesOf({ deleted: true }), store.damagedIds()];
    damaged.forEach((one) => deleted.set(one, "A damaged board"));
    part(this, "details").hidden = !deleted.size;
    drawList(part(this, "ul"), [...deleted], (one, name) => this.#deletedRow(one, name));
    const isNewer = record && record.version !== store.VERSION;
    setText(part(this, "[role=alert]"), isNewer ? NEWER : damaged.length ? DAMAGED : "");
  }
}
