// The party roster: choose among the stored characters and print their numbers.
import { drawTable, html, onAction, part, parts, setText } from "../core/dom.js";
import { options } from "../core/options.js";
import { printAlone } from "../core/paper.js";
import { ask } from "../core/runtime.js";
import { listen, Widget } from "../core/signals.js";
import * as stored from "./character-store.js";

export class Roster extends Widget {
  /**
   * @override
   * @param {AbortSignal} leaving
   */
  start(leaving) {
    listen("character", () => this.#list(), leaving);
    onAction(this, { print: () => this.#print() });
    this.#list();
  }

  #list() {
    const unticked = parts(this, "input:not(:checked)").map(({ value }) => value);
    const boxes = [...stored.labels()].map(([value, label]) =>
      html(
        "label",
        { class: "rp-check" },
        html("input", { type: "checkbox", checked: !unticked.includes(value), value }),
        label,
      )
    );
    part(this, ".rp-row").replaceChildren(...boxes);
    part(this, "button").disabled = !boxes.length;
    this.#say(boxes.length ? "" : "No characters are stored in this browser yet.");
  }

  /** @param {string} text */
  #say(text) {
    setText(part(this, "[role=status]"), text);
  }

  async #print() {
    const characters = parts(this, ":checked").map(({ value }) => stored.read(value)).filter(
      Boolean,
    );
    if (!characters.length) return this.#say("Tick at least one character.");
    const { tables = [], problems, error } = await ask({ action: "roster", characters, options });
    this.#say(error ?? problems.join(" "));
    if (tables.length && this.isConnected) printAlone("Party roster", ...tables.map(drawTable));
  }
}
