// Free counters and clocks. Each row is redrawn in place, so that focus and typing stay put.
import { chosenId, recordOf, thingsOn } from "../board-store.js";
import { drawClock } from "./clock.js";
import { closest, html, part, parts } from "../../core/dom.js";
import { change } from "../changing.js";
import { listen, Widget } from "../../core/signals.js";
import { blowOf, steadily } from "../../core/taps.js";

/** @typedef {import("../board-store.js").Thing} Thing */

const SEGMENTS = [4, 6, 8];
const BUTTON = { type: "button", class: "rp-button" };
const SHIFTING = { ...BUTTON, "data-shifts": true };
/** About how many characters of a name a phone has room for in a line. */
const LINE = 11;

function adder() {
  const submit = { ...SHIFTING, type: "submit" };
  const name = html("input", { name: "name", autocomplete: "off" });
  return html(
    "form",
    { class: "rp-row", hidden: true },
    html("label", { class: "rp-field rp-wide" }, html("span", {}, "Name of the new one"), name),
    html("button", { ...submit, value: 0, "aria-label": "Add counter" }, "Counter"),
    ...SEGMENTS.map((value) => {
      const attributes = { ...submit, value, "aria-label": `Add clock of ${value}` };
      return html("button", attributes, `Clock of ${value}`);
    }),
  );
}

/** @param {Thing} counter */
function newRow({ id }) {
  return html(
    "li",
    { class: "rp-field", "data-id": id },
    html("span", { class: "rp-clock-place" }),
    html("textarea", { "data-field": "name", autocomplete: "off", enterkeyhint: "done" }),
    html("button", { ...BUTTON, "data-by": -1 }, "−1"),
    html("input", { "data-field": "count", type: "number" }),
    html("button", { ...BUTTON, "data-by": 1 }, "+1"),
    html("button", { ...SHIFTING, "data-action": "remove" }, "×"),
  );
}

/**
 * @param {HTMLElement} row
 * @param {Thing} counter
 */
function fillRow(row, counter) {
  const { name, count, segments } = counter;
  const [place, ...controls] = row.children;
  [`Name of ${name}`, `${name} −1`, `${name}`, `${name} +1`, `Remove ${name}`]
    .forEach((label, at) => controls[at].setAttribute("aria-label", label));
  for (const field of parts(row, "[data-field]:not([data-is-typed])")) {
    const stored = `${counter[field.dataset.field ?? ""] ?? ""}`;
    if (field.value !== stored) field.value = stored;
  }
  controls[0].setAttribute("rows", `${name}`.length > LINE ? "2" : "1");
  row.classList.toggle("rp-long-name", `${name}`.length > 2 * LINE);
  if (SEGMENTS.includes(segments) && row.dataset.drawn !== `${count}`) {
    row.dataset.drawn = `${count}`;
    place.replaceChildren(drawClock(count, segments));
  }
}

class Counters extends Widget {
  /**
   * @override
   * @param {AbortSignal} signal
   */
  start(signal) {
    const opener = { ...SHIFTING, "data-action": "open", "aria-expanded": "false" };
    this.replaceChildren(
      html("h2", {}, "Counters and clocks"),
      html("ul", { class: "rp-counter-list" }),
      html("button", opener, "Add a counter or clock"),
      adder(),
    );
    listen("board", () => steadily(this, () => this.#draw()), signal);
    this.addEventListener("click", (event) => this.#tap(event), { signal });
    this.addEventListener("submit", (event) => this.#add(event), { signal });
    this.addEventListener("input", (event) => {
      closest(event, "[data-field]")?.setAttribute("data-is-typed", "");
    }, { signal });
    this.addEventListener("change", (event) => this.#write(event), { signal });
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !closest(event, "textarea")) return;
      event.preventDefault(); // a name wraps, but has no line breaks
      this.#write(event);
    }, { signal });
    this.addEventListener("focusout", (event) => this.#write(event), { signal });
    addEventListener("pagehide", () => parts(this, ":focus")[0]?.blur(), { signal });
    this.#draw();
  }

  #draw() {
    const counters = thingsOn(recordOf(chosenId()), "counter");
    const list = part(this, "ul");
    const rows = new Map(parts(list, "li").map((row) => [row.dataset.id, row]));
    for (const [id, row] of rows) {
      if (counters.some((counter) => counter.id === id)) continue;
      if (row.contains(document.activeElement)) this.#opener.focus({ preventScroll: true });
      row.remove();
    }
    counters.forEach((counter, position) => {
      const row = rows.get(counter.id) ?? newRow(counter);
      fillRow(row, counter);
      if (list.children[position] !== row) list.insertBefore(row, list.children[position] ?? null);
    });
    list.hidden = part(this, "h2").hidden = !counters.length;
    this.classList.toggle("rp-card", counters.length > 0 || !part(this, "form").hidden);
  }

  get #opener() {
    return part(this, "[data-action=open]");
  }

  /** @param {boolean} isOpen */
  #offer(isOpen) {
    part(this, "form").hidden = !isOpen;
    this.#opener.ariaExpanded = `${isOpen}`;
    this.#draw();
    (isOpen ? part(this, "[name=name]") : this.#opener).focus();
  }

  /** @param {Event} event */
  #tap(event) {
    const button = closest(event, "button");
    if (!button) return;
    const { action, by } = button.dataset;
    const thing = button.closest("li")?.dataset.id;
    if (by) {
      const shift = { kind: "shift_counter", thing, value: Number(by), burst: blowOf(event) };
      change(shift, { quietly: true });
    }
    if (action === "remove") change({ kind: "remove_counter", thing });
    if (action === "open") this.#offer(Boolean(part(this, "form").hidden));
  }

  /** @param {SubmitEvent} event */
  async #add(event) {
    event.preventDefault();
    const field = part(this, "[name=name]");
    const value = { name: field.value, segments: Number(event.submitter?.getAttribute("value")) };
    field.value = "";
    this.#offer(false);
    if (!(await change({ kind: "add_counter", value })).error) return;
    field.value ||= value.name;
    this.#offer(true);
  }

  /**
   * What is typed counts once it is finished, so that 12 is never 1 on the way.
   * @param {Event} event
   */
  async #write(event) {
    const field = closest(event, "[data-is-typed=''][data-field]");
    if (!field) return;
    field.dataset.isTyped = "sent";
    const kind = field.dataset.field === "name" ? "name_counter" : "write_counter";
    const thing = field.closest("li")?.dataset.id;
    await change({ kind, thing, value: field.value }, { quietly: true });
    if (field.dataset.isTyped === "sent") delete field.dataset.isTyped;
    this.#draw();
  }
}

customElements.define("rp-counters", Counters);
