// A form that shows the odds as it is filled in, and rolls when it is submitted.
import { context } from "../characters/characters.js";
import { part, parts, setText, valueOf } from "./dom.js";
import { options } from "./options.js";
import { rollFor } from "./rolling.js";
import { askWhenReady, latestOnly, load } from "./runtime.js";
import { listen, Widget } from "./signals.js";
import { thisTab } from "./storage.js";

/**
 * @param {Element} output
 * @param {import("./runtime.js").Message} answer
 */
export function showAnswer(output, { text, error, warning }) {
  setText(output, error ?? text);
  output.classList.toggle("rp-warning", Boolean(error ?? warning));
}

/**
 * Keeps what was typed for when the reader comes back to the page.
 * @param {Element} widget
 */
export function remember(widget) {
  const key = `form:${location.pathname}:${
    [...document.querySelectorAll(widget.tagName)].indexOf(widget)
  }`;
  const fields = parts(widget, "[name]");
  const kept = thisTab.read(key);
  if (Array.isArray(kept) && kept.length === fields.length) {
    fields.forEach((field, at) =>
      Object.assign(field, field.type === "checkbox" ? { checked: kept[at] } : { value: kept[at] })
    );
  }
  widget.addEventListener("input", () => thisTab.write(key, fields.map(valueOf)));
}

export class Form extends Widget {
  /**
   * @override
   * @param {AbortSignal} leaving
   */
  start(leaving) {
    remember(this);
    const output = part(this, "output");
    const refresh = latestOnly(async () =>
      showAnswer(output, await askWhenReady(await this.#request()))
    );
    this.addEventListener("input", () => {
      load();
      refresh();
    });
    this.addEventListener("submit", async (event) => {
      event.preventDefault();
      const button = event.submitter;
      const action = button?.getAttribute("value");
      if (!button || !action) return;
      const request = async () => ({ ...await this.#request(), action });
      const answer = await rollFor(button, request, { action });
      if (answer.error) showAnswer(output, answer);
    });
    listen("options", refresh, leaving);
    listen("character", refresh, leaving);
    refresh();
  }

  async #request() {
    const request = JSON.parse(this.dataset.request ?? "");
    const values = Object.fromEntries(
      parts(this, "[name]").map((field) => [field.name, valueOf(field)]),
    );
    return { ...request, ...await context(request.class), values, options };
  }
}
