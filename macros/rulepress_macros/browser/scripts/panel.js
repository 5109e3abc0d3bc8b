// The “My character” panel: shows the character in play and sends edits to Python.
import { GUEST, SAMPLE, seatFor } from "./characters.js";
import { closest, definitions, html, onAction, part, parts, setText, valueOf } from "./dom.js";
import { News } from "./news.js";
import { drawPlayView, followPlayView, togglePlayView } from "./play.js";
import { cancelPrompt, roll } from "./rolling.js";
import { keepLinkCurrent, openLink, sharingActions } from "./sharing.js";
import { listen, send, Widget } from "./signals.js";
import * as stored from "./stored.js";

/**
 * @typedef {import("./runtime.js").Message} Message
 * @typedef {import("./stored.js").Character} Character
 */

const FIELDS = "input[name]:not([name=award]), textarea";
/** @type {Record<string, string>} */
const UNDO_NAMES = {
  award: "XP award",
  edit: "level change",
  roll_scores: "rolled scores",
  roll_hit_points: "rolled hit points",
};

export class Panel extends Widget {
  seat = seatFor(this.dataset.class ?? "");
  /** @type {Message | null} the latest figures from Python */
  view = null;
  /** @type {string[]} */
  linkProblems = [];
  news = new News(part(this, ".rp-news"));
  /** @type {{character?: Character | null}} as it was when typing in this field began */
  #typing = {};
  /** @type {Character} what the sample was, before a first edit made it the reader's */
  #sample = {};

  /**
   * @override
   * @param {AbortSignal} leaving
   */
  start(leaving) {
    listen("character", () => this.#showCharacter(), leaving);
    this.addEventListener(
      "view",
      (event) => this.#showView(/** @type {CustomEvent} */ (event).detail),
    );
    this.addEventListener("input", (event) => this.#typed(event));
    this.addEventListener("focusin", () => this.#typing = {});
    this.addEventListener("focusout", (event) => {
      // A bad value is never stored, so the field goes back to the one that is.
      if (closest(event, FIELDS)) this.seat.inTurn(() => setTimeout(() => this.#showCharacter()));
    });
    this.addEventListener("submit", (event) => this.#award(event));
    onAction(this, {
      ...sharingActions(this),
      edit: () => {
        const open = this.classList.toggle("rp-open");
        part(this, "[data-action=edit]").ariaExpanded = `${open}`;
      },
      play: () => togglePlayView(this),
      roll_scores: () => this.#change({ action: "roll_scores" }),
      roll_hit_points: () => this.#change({ action: "roll_hit_points" }),
      wound: () => this.#change({ action: "adjust_hit_points", by: -1 }),
      heal: () => this.#change({ action: "adjust_hit_points", by: 1 }),
      create: () => this.#create(),
      remove: () => this.#remove(),
    });
    followPlayView(this, leaving);
    this.#showCharacter();
    openLink(this);
  }

  #showCharacter() {
    const { seat } = this;
    const chooser = part(this, "[name=character]");
    const sample = /** @type {Element} */ (chooser.firstElementChild);
    chooser.replaceChildren(
      sample,
      ...seat.choices.map(([value, text]) => html("option", { value }, text)),
    );
    chooser.value = seat.id;
    part(this, "[name=preview]").value = seat.preview;
    part(this, "[data-action=keep]").hidden = seat.id !== GUEST;
    part(this, "[data-action=remove]").disabled = seat.id === SAMPLE;
    const { character } = seat;
    for (const field of parts(this, FIELDS)) {
      if (field === document.activeElement && document.hasFocus() && field.type !== "checkbox") {
        continue;
      }
      if (field.dataset.pending) continue;
      field.ariaInvalid = null;
      if (field.type === "checkbox") field.checked = Boolean(character?.[field.name]);
      else field.value = `${character ? character[field.name] ?? "" : field.defaultValue}`;
    }
  }

  /** @param {Message} view */
  #showView(view) {
    this.view = view.error ? null : view;
    const fromLink = this.seat.id === GUEST || !this.seat.guest ? this.linkProblems : [];
    const looking = this.seat.preview
      ? [`Showing level ${this.seat.preview}. Your character is unchanged.`]
      : [];
    setText(
      part(this, "[role=alert]"),
      [...fromLink, ...view.warnings ?? [view.error], ...looking].join(" "),
    );
    if (view.error) return;
    setText(part(this, ".rp-whose"), `Odds for a ${view.described}`);
    part(this, ".rp-summary").replaceChildren(...definitions(view.summary));
    setText(part(this, "[data-part=allowance]"), view.background);
    drawPlayView(this);
    keepLinkCurrent(this);
  }

  /** @param {Event} event */
  async #typed(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.name === "character") {
      this.news.forget();
      return this.seat.choose(field.value);
    }
    if (field.name === "preview") {
      this.seat.preview = field.value;
      return send("character");
    }
    if (!field.matches(FIELDS)) return;
    const keystroke = field.dataset.pending = `${event.timeStamp}`;
    const { error } = await this.#change({
      action: "edit",
      key: field.name,
      value: valueOf(field),
    });
    if (field.dataset.pending !== keystroke) return;
    delete field.dataset.pending;
    field.ariaInvalid = error ? "true" : null;
    if (error) this.news.complain(error);
  }

  /** @param {Event} event */
  async #award(event) {
    event.preventDefault();
    const field = part(this, "[name=award]");
    const value = field.value;
    field.value = "";
    const { changes } = await this.#change({ action: "award", value });
    if (!changes) field.value = value;
  }

  /** @param {Message} request */
  #change(request) {
    const { seat } = this;
    const typing = request.action === "edit" ? this.#typing : {};
    cancelPrompt();
    return seat.inTurn(async () => {
      const id = seat.id;
      if (typing.character === undefined) typing.character = seat.character;
      // Each keystroke starts from the field as it was, so a value that is refused leaves no trace
      // and typing “12” over “12” loses no XP on the way at “1”.
      const keys = ["level", "xp"].includes(request.key) ? ["level", "xp"] : [request.key];
      const original = typing.character ?? this.#sample;
      const before = Object.fromEntries(
        Object.entries(original).filter(([key]) => keys.includes(key)),
      );
      const character = seat.character && { ...seat.character, ...before };
      const answer = await roll({ ...request, class: seat.classKey, character });
      if (seat.id !== id || answer.cancelled) return answer;
      if (answer.error) {
        if (request.action !== "edit") this.news.say(answer.error);
        else if (character) seat.change(before, character);
        return answer;
      }
      if (id === SAMPLE) this.#sample = { ...answer.record, ...answer.previous };
      this.linkProblems = [];
      seat.preview = "";
      seat.change(answer.changes, answer.record);
      const run = seat.undoing(answer.changes, answer.previous);
      const undo = { name: UNDO_NAMES[request.action], run };
      this.news.say(answer.message, answer.message ? undo : undefined);
      return answer;
    });
  }

  #create() {
    return this.seat.inTurn(async () => {
      const { record } = await roll({ action: "create", class: this.seat.classKey });
      this.seat.choose(stored.add(record));
      this.news.say("A new character. Type or roll the scores.");
      part(this, "[name=name]").focus();
    });
  }

  #remove() {
    const { seat } = this;
    const { id, character } = seat;
    if (!character) return;
    if (id === GUEST) seat.guest = null;
    else stored.remove(id);
    seat.choose([...seat.party.keys()].at(-1) ?? SAMPLE);
    this.news.say(
      `Deleted ${character.name || "the character"}.`,
      { name: "deletion", run: () => seat.choose(stored.add(character)) },
    );
    part(this, "[data-action=undo]").focus();
  }
}
