// The “My character” panel: shows the character in play and sends edits to Python.
import { GUEST, SAMPLE, seatFor } from "./characters.js";
import { closest, definitions, html, onAction, part, parts, setText, valueOf } from "./dom.js";
import { drawPlayView, rememberPlayView, togglePlayView } from "./play.js";
import { roll } from "./rolling.js";
import { keepLinkCurrent, openLink, sharingActions } from "./sharing.js";
import { listen, send, Widget } from "./signals.js";
import * as stored from "./stored.js";

/**
 * @typedef {import("./runtime.js").Message} Message
 * @typedef {import("./stored.js").Character} Character
 */

const FIELDS = "input[name]:not([name=award]), textarea";
const TYPING_PAUSE = 700; // milliseconds; “1” on the way to “16” is no mistake

export class Panel extends Widget {
  seat = seatFor(this.dataset.class ?? "");
  /** @type {Message | null} the latest figures from Python */
  view = null;
  /** @type {string[]} */
  linkProblems = [];
  /** @type {(() => void) | null} */
  #undo = null;
  /** @type {Character | null} the character as it was when typing in this field began */
  #beforeTyping = null;
  #complaint = 0;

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
    this.addEventListener("focusin", () => this.#beforeTyping = null);
    this.addEventListener("focusout", (event) => {
      // A bad value is never stored, so the field goes back to the one that is.
      if (closest(event, FIELDS)) this.seat.inTurn(() => setTimeout(() => this.#showCharacter()));
    });
    this.addEventListener("submit", (event) => this.#award(event));
    onAction(this, {
      ...sharingActions(this),
      play: () => togglePlayView(this),
      roll_scores: () => this.#change({ action: "roll_scores" }),
      roll_hit_points: () => this.#change({ action: "roll_hit_points" }),
      wound: () => this.#change({ action: "adjust_hit_points", by: -1 }),
      heal: () => this.#change({ action: "adjust_hit_points", by: 1 }),
      create: () => this.#create(),
      remove: () => this.#remove(),
      undo: () => {
        this.#undo?.();
        this.say("Undone.");
        part(this, "[name=preview]").focus();
      },
    });
    rememberPlayView(this);
    this.#showCharacter();
    openLink(this);
  }

  /**
   * @param {string} text
   * @param {(() => void) | null} [undo]
   */
  say(text, undo = null) {
    clearTimeout(this.#complaint);
    setText(part(this, "[role=status]"), text);
    this.#undo = undo;
    part(this, "[data-action=undo]").hidden = !undo;
  }

  #showCharacter() {
    const { seat } = this;
    const chooser = part(this, "[name=character]");
    const choices = [...seat.party].map((
      [id, { name, level }],
    ) => [id, `${name || "Unnamed"}, level ${level}`]);
    if (seat.guest) {
      choices.push([GUEST, `${seat.guest.name || "Unnamed"} (from a link, not kept)`]);
    }
    const sample = /** @type {Element} */ (chooser.firstElementChild);
    chooser.replaceChildren(
      sample,
      ...choices.map(([value, text]) => html("option", { value }, text)),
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
    part(this, ".rp-summary").replaceChildren(...definitions(view.summary));
    setText(part(this, "[data-part=allowance]"), view.background);
    drawPlayView(this);
    keepLinkCurrent(this);
  }

  /** @param {Event} event */
  async #typed(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.name === "character") {
      this.say("");
      return this.seat.choose(field.value);
    }
    if (field.name === "preview") {
      this.seat.preview = field.value;
      return send("character");
    }
    if (!field.matches(FIELDS)) return;
    clearTimeout(this.#complaint);
    const keystroke = field.dataset.pending = `${event.timeStamp}`;
    const { error } = await this.#change({
      action: "edit",
      key: field.name,
      value: valueOf(field),
    });
    if (field.dataset.pending !== keystroke) return;
    delete field.dataset.pending;
    field.ariaInvalid = error ? "true" : null;
    if (error) this.#complaint = setTimeout(() => this.say(error), TYPING_PAUSE);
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
    return seat.inTurn(async () => {
      const id = seat.id;
      let character = seat.character;
      if (request.key === "level" || request.key === "xp") {
        // Each keystroke starts afresh, so typing “12” over “12” does not lose XP on the way at “1”.
        const { level, xp } = this.#beforeTyping ??= character ?? {};
        if (character && level) character = { ...character, level, xp };
      }
      const answer = await roll({ ...request, class: seat.classKey, character });
      if (answer.error && request.action !== "edit") this.say(answer.error);
      if (!answer.changes || seat.id !== id) return answer;
      seat.change(answer.changes, answer.record);
      const owner = seat.id;
      const undo = () => {
        if (seat.id === owner) seat.change(answer.previous, answer.record);
      };
      this.say(answer.message, answer.message ? undo : null);
      return answer;
    });
  }

  #create() {
    return this.seat.inTurn(async () => {
      const { record } = await roll({ action: "create", class: this.seat.classKey });
      this.seat.choose(stored.add(record));
      this.say("A new character. Type or roll the scores.");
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
    this.say(
      `Deleted ${character.name || "the character"}.`,
      () => seat.choose(stored.add(character)),
    );
    part(this, "[data-action=undo]").focus();
  }
}
