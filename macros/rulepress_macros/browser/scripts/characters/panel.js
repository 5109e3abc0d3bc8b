// The character panel: shows who is in play, and turns what the reader does into operations.
import { GUEST, SAMPLE, seatFor } from "./characters.js";
import { drawChooser } from "./chooser.js";
import { closest, definitions, onAction, part, parts, setText } from "../core/dom.js";
import { Fields, takeValues } from "./fields.js";
import { News } from "../core/news.js";
import { operate } from "./operations.js";
import { drawPlayView, followPlayView, toggleEditing, togglePlayView } from "./play.js";
import { askForDice, forgetUnrolled } from "./prompts.js";
import { keepGuest, openLink, recogniseBeforeKeeping, sharingActions } from "./sharing.js";
import { listen, send, Widget } from "../core/signals.js";
import { newId } from "../core/storage.js";
import * as stored from "./character-store.js";
import { tablesFor } from "../tables/table-shelf.js";
import { blowOf, isSecondTap, steadily } from "../core/taps.js";

/** @typedef {import("../core/runtime.js").Message} Message */

/** After these, something else lies under the finger, or a second one is never meant. */
const ONE_TAP = /^(create|roll_\w+|remove|restore|erase|drop|undo)$/;
/** What these did shows where the reader is looking. */
const PLAIN_TO_SEE = /^(shift|add_item|roll_part|roll_character)$/;
const GLANCE = 600; // milliseconds

/**
 * One part's line of “How it was rolled”.
 * @param {HTMLElement} row
 * @param {Message} view
 */
function drawWorking(row, { rolled, by_hand }) {
  const button = part(row, "button");
  const key = button.dataset.key ?? "";
  const name = part(row, "strong").textContent;
  const unrolled = by_hand.includes(key) ? "set by hand" : "not rolled";
  setText(part(row, "[data-working]"), rolled[key] ?? unrolled);
  setText(button, rolled[key] ? "Roll again" : "Roll");
  button.ariaLabel = rolled[key] ? `Roll again: ${name}` : `Roll for ${name}`;
}

export class Panel extends Widget {
  seat = seatFor(this.dataset.class ?? "");
  /** @type {import("./character-store.js").Character} */
  sample = JSON.parse(this.dataset.sample ?? "{}");
  /** @type {Message | null} the latest figures from Python */
  view = null;
  news = new News(this);
  fields = new Fields(this);
  #lastRolled = -Infinity;
  /** The id for a further character, which waits for its dice. */
  #further = "";

  /**
   * @override
   * @param {AbortSignal} leaving
   */
  start(leaving) {
    listen("character", () => steadily(this, () => this.#showCharacter()), leaving);
    this.addEventListener("view", (event) => {
      steadily(this, () => this.#showView(/** @type {CustomEvent} */ (event).detail));
    });
    part(this, "[name=character]").addEventListener("input", ({ target }) => {
      this.choose(/** @type {HTMLSelectElement} */ (target).value);
    });
    part(this, "[name=preview]")?.addEventListener("input", ({ target }) => {
      this.seat.preview = /** @type {HTMLSelectElement} */ (target).value;
      send("character");
    });
    this.addEventListener("submit", (event) => this.#submit(event));
    this.addEventListener("click", (event) => this.#tapped(event));
    onAction(this, {
      ...sharingActions(this),
      edit: () => toggleEditing(this),
      play: () => togglePlayView(this),
    });
    followPlayView(this, leaving);
    openLink(this);
    this.#showCharacter();
  }

  /** @param {string} id */
  choose(id) {
    this.news.say("");
    this.fields.forget();
    this.seat.choose(id);
  }

  /**
   * Changes the character in play. Changing the sample or a guest makes it the reader's own.
   * @param {Message} operation
   */
  async change(operation) {
    const { seat } = this;
    if (seat.chosen === GUEST && seat.party().size) await recogniseBeforeKeeping(this, operation);
    if (seat.chosen === GUEST) keepGuest(this);
    const isStarting = seat.chosen === SAMPLE || seat.record?._deleted;
    const target = isStarting ? newId() : seat.chosen;
    const answer = this.#operate(target, operation);
    // The change itself redraws the page, and must not wait behind a redraw of the old state.
    seat.choose(target, { quietly: seat.chosen === target && !seat.preview });
    return this.#tell(target, await answer, operation);
  }

  /**
   * @param {string} target
   * @param {Message} operation
   */
  #operate(target, operation) {
    return operate(target, { ...operation, class_key: this.seat.classKey }, {
      prompting: (request) => {
        steadily(this, () => this.news.say(""));
        return askForDice(request, operation);
      },
      given: operation.kind.startsWith("roll") ? this.#tables() : undefined,
    });
  }

  /** Rolls the character being made. One that has been played stays until another is ready. */
  async #rollCharacter() {
    const operation = { kind: "roll_character" };
    part(this, ".rp-rolled").setAttribute("open", "");
    if (this.seat.isMaking) return this.change(operation);
    const target = this.#further ||= newId();
    const answer = await this.#operate(target, operation);
    if (answer.record) {
      this.#further = "";
      this.choose(target);
    }
    this.#tell(this.seat.chosen, answer, operation);
  }

  /** The random tables that a new character is rolled on. */
  async #tables() {
    const keys = JSON.parse(this.dataset.tables ?? "{}");
    return { table_keys: keys, tables: await tablesFor(Object.values(keys)) };
  }

  /**
   * @param {string} target
   * @param {Message} answer
   * @param {Message} operation
   */
  #tell(target, answer, { kind, burst }) {
    if (this.seat.chosen !== target || answer.cancelled) return answer;
    const { error, message, step, logged } = answer;
    const isTyped = kind.startsWith("write");
    const quiet = !error && (PLAIN_TO_SEE.test(kind) || (isTyped && Boolean(logged)));
    if (kind === "award" && step) forgetUnrolled();
    steadily(this, () => {
      if (error && burst && isTyped) this.news.complain(error);
      else this.news.say(error ?? message, { step, quiet });
    });
    return answer;
  }

  /**
   * An operation on the chosen record itself, deleted or not.
   * @param {Message} operation
   */
  async #manage(operation) {
    let target = this.seat.chosen;
    const answer = await operate(target, operation);
    if (answer.unmade && this.seat.chosen === target) this.choose(target = this.seat.successor);
    this.#tell(target, answer, operation);
    if (!this.contains(document.activeElement) || part(this, ":focus:is([hidden], :disabled)")) {
      part(this, ".rp-news p").focus({ preventScroll: true });
    }
  }

  /** @param {Event} event */
  #tapped(event) {
    const { action = "", key, by, item, step } = closest(event, "[data-action]")?.dataset ?? {};
    if (ONE_TAP.test(action) && isSecondTap()) return;
    if (/^roll_(character|scores)$/.test(action)) {
      // Nobody reads a set of scores this fast, however the taps were counted.
      if (event.timeStamp - this.#lastRolled < GLANCE) return;
      this.#lastRolled = event.timeStamp;
    }
    switch (action) {
      case "create":
        this.choose(newId());
        part(this, "[data-key=name]").focus();
        return this.change({ kind: action });
      case "roll_character":
        return this.#rollCharacter();
      case "roll_scores":
      case "roll_hit_points":
      case "roll_part":
        return this.change({ kind: action, key });
      case "shift":
        return this.change({ kind: "shift", key, value: Number(by), burst: blowOf(event) });
      case "drop":
        return this.change({ kind: "remove_item", key, item: Number(item) });
      case "undo":
        return step ? this.#manage({ kind: "undo", value: step }) : this.#undoImport();
      case "remove":
        if (this.seat.chosen === GUEST) keepGuest(this);
        return this.#manage({ kind: "delete" });
      case "restore":
        return this.#manage({ kind: "restore" });
      case "erase":
        return this.#erase();
    }
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { values, putBack } = takeValues(form);
    if (isSecondTap() && !Object.values(values).some(Boolean)) return;
    const key = form.dataset.key;
    const { record } = await this.change(
      key ? { kind: "add_item", key, value: values } : { kind: "award", value: values.award },
    );
    if (!record) putBack();
  }

  async #undoImport() {
    const undoing = (this.news.offer.steps ?? []).map(([target, value]) =>
      operate(target, { kind: "undo", value })
    );
    const edited = (await Promise.all(undoing)).filter(({ error }) => error).length;
    if (!this.seat.character) this.seat.choose([...this.seat.party().keys()].at(-1) ?? SAMPLE);
    this.news.say(
      edited ? "Those that you have edited since the import stay." : "The import is undone.",
    );
  }

  #erase() {
    const { seat } = this;
    if (!confirm(`Erase ${seat.record?.name || "this character"}? This cannot be undone.`)) return;
    stored.erase(seat.chosen);
    this.choose([...seat.party().keys()].at(-1) ?? SAMPLE);
    part(this, "[name=character]").focus();
  }

  #showCharacter() {
    const { seat } = this;
    const { record, character } = seat;
    drawChooser(this);
    const preview = part(this, "[name=preview]");
    if (preview) preview.value = seat.preview;
    this.classList.toggle("rp-own", Boolean(character));
    part(this, "[data-action=keep]").hidden = seat.chosen !== GUEST;
    part(this, "[data-action=remove]").disabled = !character;
    this.classList.toggle("rp-gone", Boolean(record?._deleted));
    part(this, ".rp-deleted").hidden = !record?._deleted;
    setText(
      part(this, ".rp-deleted p"),
      `${record?.name || "Your character"} was deleted, so the page shows the sample.`,
    );
    this.fields.draw();
    this.news.draw(seat.chosen, record?._history);
  }

  /** @param {Message} view */
  #showView(view) {
    const { seat } = this;
    this.view = view.error ? null : view;
    const fromLink = seat.chosen === GUEST ? seat.guest?.problems ?? [] : [];
    const warnings = new Set([...fromLink, ...view.warnings ?? [view.error]]);
    setText(part(this, "[role=alert]"), [...warnings].join(" "));
    setText(part(this, ".rp-whose"), view.whose ?? "No odds can be shown");
    part(this, ".rp-summary").replaceChildren(...definitions(view.summary ?? []));
    part(this, ".rp-rolled").hidden = !Object.keys(view.rolled ?? {}).length;
    if (view.error) return;
    for (const remark of parts(this, "[data-remark]")) {
      setText(remark, view.remarks[remark.dataset.remark ?? ""] ?? "");
    }
    for (const track of parts(this, ".rp-track input")) {
      track.placeholder = view.implied[track.dataset.key ?? ""] ?? "";
    }
    for (const row of parts(this, ".rp-rolled li")) drawWorking(row, view);
    drawPlayView(this);
  }
}
