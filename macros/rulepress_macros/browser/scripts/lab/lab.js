// The odds lab: up to four expressions, compared.
import { changeQuery } from "../core/addresses.js";
import { closest, drawTable, html, onAction, part, parts, setText } from "../core/dom.js";
import { remember, showAnswer } from "../core/form.js";
import { drawChart } from "./lab-chart.js";
import { copy } from "../core/notices.js";
import { printAlone } from "../core/paper.js";
import { roll } from "../core/rolling.js";
import { askWhenReady, latestOnly, load } from "../core/runtime.js";
import { Widget } from "../core/signals.js";

/** @typedef {{chart: Parameters<drawChart>[0], table: import("../core/dom.js").Table}} Result */

const LINK_KEYS = ["dice", "view", "fractions", "lab"];

export class Lab extends Widget {
  /** @type {string[][]} The ways to read each expression of a link, until Python has chosen. */
  #readings = [];
  /** Whether a link led here, and the reader has done nothing since. */
  #isAwaited = false;

  /**
   * @override
   * @param {AbortSignal} leaving
   */
  start(leaving) {
    const refresh = latestOnly(() => this.#refresh());
    remember(this);
    this.#openLink();
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      addEventListener(type, () => this.#isAwaited = false, { once: true, signal: leaving });
    }
    this.addEventListener("input", () => {
      load();
      refresh();
      changeQuery((search) => new URL(this.#link(location.origin + search)).search);
    });
    this.addEventListener("submit", async (event) => {
      event.preventDefault();
      const form = closest(event, "form") ?? this;
      const answer = await roll({ action: "roll_dice", dice: part(form, "input").value });
      if (answer.error) showAnswer(part(form, "output"), answer);
    });
    onAction(this, {
      share: () => copy(this.#link(location.origin + location.pathname), "Link"),
      print: () => this.#print(),
    });
    refresh();
  }

  get #expressions() {
    return parts(this, "[name=dice]").map(({ value }) => value);
  }

  /** Which of the page's labs this is, as a link says it. The first goes without saying. */
  get #place() {
    const index = [...document.querySelectorAll(this.tagName)].indexOf(this);
    return index > 0 ? `${index + 1}` : null;
  }

  #openLink() {
    const query = new URLSearchParams(location.search);
    const given = query.getAll("dice");
    if (!given.length || query.get("lab") !== this.#place) return;
    // In an address + stands for a space, but whoever types one by hand means plus.
    const literal = new URLSearchParams(location.search.replaceAll("+", "%2B")).getAll("dice");
    // The lab's own links have a view, and an encoded plus was not typed either.
    const readings = given.map((spaced, slot) =>
      query.has("view") || spaced.includes("+") ? [spaced, literal[slot]] : [literal[slot], spaced]
    );
    if (readings.some(([one, other]) => one !== other)) this.#readings = readings;
    parts(this, "[name=dice]").forEach((field, slot) => field.value = readings[slot]?.[0] ?? "");
    const view = part(this, "[name=view]");
    view.value = query.get("view") ?? "";
    view.value ||= "exactly";
    part(this, "[name=fractions]").checked = query.has("fractions");
    // A page that the reader comes back to keeps its own place, if that was below the top.
    this.#isAwaited = !location.hash && !history.state?.y;
    if (this.#isAwaited) this.scrollIntoView();
  }

  async #settleReadings() {
    const readings = this.#readings.splice(0);
    if (!readings.length) return;
    const { expressions = [] } = await askWhenReady({ action: "choose_readings", readings });
    parts(this, "[name=dice]").forEach((field, slot) => {
      if (field.value === readings[slot]?.[0]) field.value = expressions[slot] ?? field.value;
    });
  }

  /**
   * An address that opens the lab as it is now.
   * @param {string} base
   */
  #link(base) {
    const address = new URL(base);
    const query = address.searchParams;
    LINK_KEYS.forEach((key) => query.delete(key));
    const expressions = this.#expressions;
    const used = Math.max(1, expressions.findLastIndex(Boolean) + 1);
    expressions.slice(0, used).forEach((dice) => query.append("dice", dice));
    query.set("view", part(this, "[name=view]").value);
    if (part(this, "[name=fractions]").checked) query.set("fractions", "1");
    if (this.#place) query.set("lab", this.#place);
    return address.href;
  }

  #print() {
    const readings = parts(this, "form").filter((form) => part(form, "input").value.trim()).map(
      (form) => {
        const name = html("strong", {}, part(form, "input").value);
        return html("p", {}, name, `: ${part(form, "output").textContent}`);
      },
    );
    const results = /** @type {HTMLElement} */ (part(this, ".rp-lab-results").cloneNode(true));
    results.prepend(...readings);
    printAlone("Dice odds", results);
  }

  async #refresh() {
    await this.#settleReadings();
    const { notes = [], error, problem, results = [] } = await askWhenReady({
      action: "lab",
      expressions: this.#expressions,
      view: part(this, "[name=view]").value,
      fractions: part(this, "[name=fractions]").checked,
    });
    parts(this, "output").forEach((output, slot) =>
      showAnswer(output, notes[slot] ?? { text: "" })
    );
    setText(part(this, "[role=status]"), error ?? problem ?? "");
    const drawn = /** @type {Result[]} */ (results).flatMap(({ chart, table }) => [
      drawChart(chart),
      drawTable(table),
    ]);
    part(this, ".rp-lab-results").replaceChildren(...drawn);
    if (this.#isAwaited) drawn[0]?.scrollIntoView({ block: "center" });
    this.#isAwaited = false;
  }
}
