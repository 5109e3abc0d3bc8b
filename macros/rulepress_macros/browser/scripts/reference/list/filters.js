// The controls of one filter: a range to type and values to tick.
import { button, html, part, setText } from "../../core/dom.js";
import { alphabetically } from "./choosing.js";
import { numberIn, typable } from "./numbers.js";

/** @import { Filter } from "./query.js" */

/** Of more values than this, only the commonest are offered at first. */
const MOST_VALUES = 12;
const COMMONEST = 8;

/** @param {string} typed */
const isMistyped = (typed) => Boolean(typed.trim()) && isNaN(numberIn(typed));

/**
 * @param {string} label
 * @param {(isTicked: boolean) => void} change
 * @param {Element[]} after
 */
function checkbox(label, change, ...after) {
  const box = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox" }));
  box.addEventListener("change", () => change(box.checked));
  return html("label", { class: "rp-check" }, box, html("span", {}, label), ...after);
}

export class FilterControls {
  #filter;
  #changed;
  #bounds;
  #ticks;
  #common;
  #showsAll = false;
  #more = button("", () => {
    this.#showsAll = !this.#showsAll;
    this.#changed();
  });
  #every = checkbox("Only entries with every tick", (isTicked) => {
    this.#filter.needsEveryTick = isTicked;
    this.#changed();
  });
  #advice = html("p", { class: "rp-warning", role: "status" });
  #canHaveSeveral;

  /**
   * @param {Filter} filter
   * @param {() => void} changed
   */
  constructor(filter, changed) {
    this.#filter = filter;
    this.#changed = changed;
    const { label, numbers, unit, values, order } = filter.field;
    /** @type {Map<string, number[]>} */
    const rowsOf = new Map([...filter.values].map((value) => [value, []]));
    values.forEach((own, index) => own.forEach((value) => rowsOf.get(value)?.push(index)));
    const byUse = [...rowsOf].sort(([, one], [, other]) => other.length - one.length);
    const common = byUse.length > MOST_VALUES ? byUse.slice(0, COMMONEST) : byUse;
    this.#common = new Set(common.map(([value]) => value));
    const inOrder = [...rowsOf].sort(([one, [row]], [other, [otherRow]]) =>
      (numbers[row] ?? -Infinity) - (numbers[otherRow] ?? -Infinity) ||
      order.indexOf(one) - order.indexOf(other) || alphabetically(one, other)
    );
    this.#ticks = new Map(inOrder.map(([value]) => [value, this.#tick(value)]));
    this.#canHaveSeveral = values.some((own) => own.length > 1);
    this.#bounds = numbers.length ? [this.#bound(0, "from"), this.#bound(1, "to")] : [];
    const range = this.#bounds.flatMap((bound, end) => end ? ["to", bound] : [bound]);
    const fraction =
      numbers.map((number) => typable(number ?? 0)).filter((one) => one.includes("/"))
        .sort((one, other) => numberIn(one) - numberIn(other))[0];
    this.element = html(
      "fieldset",
      { class: this.#ticks.size > 2 && "rp-list-many" },
      html("legend", {}, label),
      range.length ? html("div", { class: "rp-field rp-list-range" }, ...range, unit) : "",
      fraction ? html("p", { class: "rp-list-hint" }, `You can type ${fraction}.`) : "",
      this.#advice,
      html("div", { class: "rp-list-ticks" }, ...this.#ticks.values(), this.#more),
      this.#every,
    );
  }

  /** @param {Map<string, number>} counts */
  show(counts) {
    const { range, ticked, needsEveryTick } = this.#filter;
    this.#bounds.forEach((bound, end) => {
      if (bound.value !== range[end]) bound.value = range[end];
      bound.ariaInvalid = `${isMistyped(range[end])}`;
    });
    setText(this.#advice, range.some(isMistyped) ? "Type a number, such as 3 or 1/4." : "");
    for (const [value, tick] of this.#ticks) {
      const isOffered = this.#showsAll || this.#common.has(value) || ticked.has(value);
      tick.hidden = !isOffered && !tick.contains(document.activeElement);
      if (tick.hidden) continue;
      part(tick, "input").checked = ticked.has(value);
      setText(part(tick, "small"), `(${counts.get(value) ?? 0})`);
      // One that has just been cleared keeps the keyboard's focus.
      part(tick, "input").toggleAttribute(
        "disabled",
        !counts.has(value) && !ticked.has(value) && !tick.contains(document.activeElement),
      );
      tick.classList.toggle("rp-list-none", !counts.has(value));
    }
    this.#more.hidden = this.#common.size === this.#ticks.size;
    setText(this.#more, this.#showsAll ? "Show fewer" : `Show all ${this.#ticks.size}`);
    this.#every.hidden = !this.#canHaveSeveral || (ticked.size < 2 && !needsEveryTick);
    part(this.#every, "input").checked = needsEveryTick;
  }

  /** @param {string} value */
  #tick(value) {
    return checkbox(value, (isTicked) => {
      this.#filter.ticked[isTicked ? "add" : "delete"](value);
      this.#changed();
    }, html("small"));
  }

  /**
   * @param {number} end 0 for the least, 1 for the most
   * @param {string} word
   */
  #bound(end, word) {
    const { label, numbers, highest } = this.#filter.field;
    const known = [...numbers.filter((number) => number !== null), ...Object.values(highest)];
    // A phone's numeric keypad has no stroke and no minus sign.
    const areCounts = known.every((number) => Number.isInteger(number) && number >= 0);
    const bound = /** @type {HTMLInputElement} */ (html("input", {
      type: "text",
      inputmode: areCounts && "numeric",
      autocomplete: "off",
      placeholder: typable(end ? Math.max(...known) : Math.min(...known)),
      "aria-label": `${label} ${word}`,
    }));
    bound.addEventListener("input", () => {
      this.#filter.range[end] = bound.value;
      this.#changed();
    });
    return bound;
  }
}

/**
 * What a filter asks, in words, each with the way to take it back.
 * @param {Filter} filter
 * @returns {[string, () => void][]}
 */
export function termsOf(filter) {
  const { field: { label, unit }, range, ticked } = filter;
  const [least, most] = range.map((typed) => isMistyped(typed) ? "" : typed.trim())
    .map((typed) => typed && unit ? `${typed} ${unit}` : typed);
  const between = least === most ? `${label}: ${least}` : `${label}: ${least} to ${most}`;
  const words = !most ? `${label}: ${least} or more` : least ? between : `${label}: up to ${most}`;
  /** @type {[string, () => void][]} */
  const ticks = [...ticked].map((value) => [`${label}: ${value}`, () => ticked.delete(value)]);
  return least || most ? [[words, () => filter.range = ["", ""]], ...ticks] : ticks;
}
