// The odds lab: up to four expressions, compared.
import { closest, drawTable, onAction, part, parts, setText } from "./dom.js";
import { remember, showAnswer } from "./form.js";
import { drawChart } from "./lab-chart.js";
import { copy } from "./notices.js";
import { roll } from "./rolling.js";
import { askWhenReady, latestOnly, load } from "./runtime.js";
import { Widget } from "./signals.js";

export class Lab extends Widget {
  /** @override */
  start() {
    const refresh = latestOnly(() => this.#refresh());
    remember(this);
    this.#openLink();
    this.addEventListener("input", () => {
      load();
      refresh();
    });
    this.addEventListener("submit", async (event) => {
      event.preventDefault();
      const form = closest(event, "form") ?? this;
      const answer = await roll({ action: "roll_dice", dice: part(form, "input").value });
      if (answer.error) showAnswer(part(form, "output"), answer);
    });
    onAction(this, { share: () => copy(this.#link(), "Link") });
    refresh();
  }

  get #expressions() {
    return parts(this, "[name=dice]").map(({ value }) => value);
  }

  #openLink() {
    const query = new URLSearchParams(location.search);
    const given = query.getAll("dice");
    if (!given.length) return;
    parts(this, "[name=dice]").forEach((field, slot) => field.value = given[slot] ?? "");
    const view = part(this, "[name=view]");
    view.value = query.get("view") ?? "";
    view.value ||= "exactly";
    part(this, "[name=fractions]").checked = query.has("fractions");
    this.scrollIntoView();
  }

  #link() {
    const query = new URLSearchParams(
      this.#expressions.filter(Boolean).map((dice) => ["dice", dice]),
    );
    query.set("view", part(this, "[name=view]").value);
    if (part(this, "[name=fractions]").checked) query.set("fractions", "1");
    return `${location.origin}${location.pathname}?${query}`;
  }

  async #refresh() {
    const { notes = [], error, problem, chart, table } = await askWhenReady({
      action: "lab",
      expressions: this.#expressions,
      view: part(this, "[name=view]").value,
      fractions: part(this, "[name=fractions]").checked,
    });
    parts(this, "output").forEach((output, slot) =>
      showAnswer(output, notes[slot] ?? { text: "" })
    );
    setText(part(this, "[role=status]"), error ?? problem ?? "");
    part(this, ".rp-lab-results").replaceChildren(
      ...chart ? [drawChart(chart), drawTable(table)] : [],
    );
  }
}
