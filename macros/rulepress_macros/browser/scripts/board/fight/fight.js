// The fight: it draws the board's fighters, and turns each tap and entry into an operation.
import { chosenId, recordOf, thingsOn } from "../board-store.js";
import { control, onEntry } from "./controls.js";
import { closest, html, part, parts, setText } from "../../core/dom.js";
import { addingForm, drawJoining, orderForm } from "./forms.js";
import { change } from "../changing.js";
import { Party } from "./party.js";
import { roll } from "../../core/rolling.js";
import { drawRows, fillRow, newDrawer } from "./row.js";
import { latestOnly } from "../../core/runtime.js";
import { listen, Widget } from "../../core/signals.js";
import { blowOf, steadily } from "../../core/taps.js";

/**
 * @typedef {import("../board-store.js").Thing} Thing
 * @typedef {import("../../core/runtime.js").Message} Message
 */

/** @type {Record<string, string>} the operation for each box */
const WRITES = {
  hit_points: "write_hit_points",
  maximum: "write_maximum",
  name: "name_fighter",
  note: "note_fighter",
};

export class Fight extends Widget {
  #party = new Party();
  /** @type {import("../board-store.js").Board} */
  #board = {};
  /** @type {Thing[]} */
  #fighters = [];
  /** The characters that Python was last asked about. Waking it for none would slow the opening. */
  #asked = "";

  #refresh = latestOnly(async () => {
    await this.#party.refresh(this.#characters);
    this.#draw();
  });

  /**
   * @override
   * @param {AbortSignal} signal
   */
  start(signal) {
    const shut = { "aria-expanded": "false" };
    this.replaceChildren(
      html(
        "div",
        { class: "rp-row rp-rounds" },
        html("div", {}, html("h2"), html("p")),
        control("order", "Initiative", shut),
        control("next", "Next turn", { class: "rp-button rp-primary" }),
      ),
      orderForm(),
      html("ol"),
      html(
        "div",
        { class: "rp-row" },
        control("add", "Add to the fight", shut),
        control("clear", "Clear the fallen"),
        control("end", "End the fight"),
      ),
      addingForm(),
    );
    listen("board", () => this.#draw(), signal);
    listen("character", this.#refresh, signal);
    this.addEventListener("click", (event) => this.#tap(event), { signal });
    this.addEventListener("submit", (event) => this.#submit(event), { signal });
    onEntry(this, (box) => this.#write(box), () => this.#draw(), signal);
    this.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && closest(event, ".rp-drawer")) this.#open(null);
    }, { signal });
    this.#draw();
  }

  /** As they are shown, with the hit points of characters. */
  get fighters() {
    return this.#fighters.map((one) => this.#party.shown(one));
  }

  get #characters() {
    return this.#fighters.map(({ character }) => character).filter(Boolean).sort();
  }

  /** @param {string} action */
  #button(action) {
    return part(this, `[data-action=${action}]`);
  }

  /** @param {string} name */
  #form(name) {
    return part(this, `[data-form=${name}]`);
  }

  /** @param {Element} element */
  #fighterAt(element) {
    return this.#fighters.find(({ id }) => id === element.closest("li")?.dataset.id);
  }

  #draw() {
    this.#board = recordOf(chosenId()) ?? {};
    this.#fighters = thingsOn(this.#board, "fighter");
    if (this.#asked !== `${this.#characters}`) {
      this.#asked = `${this.#characters}`;
      this.#refresh();
    }
    steadily(this, () => {
      const hadFocus = this.contains(document.activeElement);
      const shown = this.fighters;
      drawRows(part(this, "ol"), shown);
      this.#drawControls(shown);
      const isLost = !this.contains(document.activeElement) || this.querySelector("[hidden]:focus");
      if (hadFocus && isLost) this.#button("add").focus({ preventScroll: true });
    });
  }

  /** @param {Thing[]} fighters as they are shown */
  #drawControls(fighters) {
    const isOn = fighters.length > 0;
    const holder = fighters.find(({ has_turn }) => has_turn);
    setText(part(this, "h2"), holder ? `Round ${this.#board.round || 1}` : "Fight");
    setText(part(this, ".rp-rounds p"), `${holder?.name ?? ""}`);
    this.classList.toggle("rp-card", isOn || !this.#form("add").hidden);
    for (const one of parts(this, ".rp-rounds, ol, [data-action=end]")) one.hidden = !isOn;
    this.#button("clear").hidden = !fighters.some((one) => one.is_fallen && !one.character);
    const lacking = fighters.filter((one) => !one.is_fallen && !one.is_gone)
      .map(({ initiative }) => typeof initiative !== "number");
    part(this, "[value=newcomers]").hidden = new Set(lacking).size < 2;
    const dice = part(this, "[name=dice]");
    dice.defaultValue = this.#board.order_dice || (this.dataset.order ?? "");
    part(this, "[name=by_kind]").defaultChecked = Boolean(this.#board.is_order_by_kind);
    if (!isOn) this.#offer("order", false);
    if (!this.#form("add").hidden) drawJoining(this.#form("add"), fighters);
  }

  /**
   * @param {string} name of a form, and of the button that opens it
   * @param {boolean} isOpen
   */
  #offer(name, isOpen) {
    const form = this.#form(name);
    if (form.contains(document.activeElement)) this.#button(name).focus({ preventScroll: true });
    form.hidden = !isOpen;
    this.#button(name).ariaExpanded = `${isOpen}`;
  }

  /** @param {HTMLElement | null} row the one whose drawer is to be open */
  #open(row) {
    const drawer = this.querySelector(".rp-drawer");
    const opener = part(this, "[data-action=open][aria-expanded=true]");
    if (drawer?.contains(document.activeElement)) opener.focus({ preventScroll: true });
    if (drawer) opener.ariaExpanded = "false";
    drawer?.remove();
    const fighter = row && this.#fighterAt(row);
    if (!fighter) return;
    row.append(newDrawer(fighter));
    part(row, "[data-action=open]").ariaExpanded = "true";
    fillRow(row, this.#party.shown(fighter));
    const boxes = parts(row, "[name=amount], [data-field=hit_points], [data-field=note]");
    const [first, ...others] = boxes.filter((box) => !box.closest("[hidden]"));
    (first.name ? first : others[0] ?? first).focus({ preventScroll: true });
  }

  /**
   * An operation that may move the turn, and so must know which characters are down.
   * @param {string} kind
   * @param {string} [thing]
   * @param {Message} [details]
   */
  #changeTurns(kind, thing = "", details = {}) {
    return change({ kind, thing, value: { ...details, down: this.#party.down } }, {
      prompting: roll,
    });
  }

  /** Only while Next turn is stuck to the top of the screen, or it would leave the finger. */
  #followTurn() {
    if (this.getBoundingClientRect().top > 0) return;
    this.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Thing} fighter
   * @param {string} way "damage" or "heal"
   * @param {number} amount
   * @param {string} [burst]
   */
  #strike({ id, character }, way, amount, burst = "") {
    if (!character) return change({ kind: `${way}_fighter`, thing: id, value: amount, burst });
    const value = way === "damage" ? -amount : amount;
    return this.#party.change(character, { kind: "shift", value, burst, stops_at_ends: true });
  }

  /** @param {Event} event */
  #tap(event) {
    const button = closest(event, "button");
    if (!button) return;
    const { action } = button.dataset;
    const fighter = this.#fighterAt(button);
    const isShut = button.ariaExpanded !== "true";
    switch (action) {
      case "damage":
      case "heal":
        return fighter && this.#strike(fighter, action, 1, blowOf(event));
      case "roll":
        return fighter && this.#party.change(fighter.character, { kind: "roll_part" });
      case "open":
        steadily(this, () => this.#open(isShut ? button.closest("li") : null));
        return this.querySelector(".rp-drawer :focus")?.scrollIntoView({ block: "nearest" });
      case "earlier":
      case "later":
        return this.#changeTurns("move_fighter", fighter?.id, { is_later: action === "later" });
      case "remove":
        return this.#changeTurns("remove_fighter", fighter?.id);
      case "next":
        return this.#changeTurns("next_turn").then(() => this.#followTurn());
      case "clear":
        return this.#changeTurns("clear_fallen");
      case "end":
        return this.#changeTurns("end_fight");
      case "join":
        return change({ kind: "add_character", value: { ...button.dataset } });
      case "add":
      case "order":
        this.#offer(action, isShut);
        this.#draw();
        this.#form(action).scrollIntoView({ block: "nearest" });
        return parts(this.#form(action), "input:invalid")[0]?.focus();
    }
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { amount, dice, by_kind, name, how_many, points } = Object.fromEntries(
      new FormData(form),
    );
    const submitter = /** @type {HTMLButtonElement | null} */ (event.submitter);
    const [fighter, which] = [this.#fighterAt(form), form.dataset.form ?? ""];
    if (fighter) {
      this.#open(null);
      return this.#strike(fighter, submitter?.value ?? "damage", Number(amount));
    }
    this.#offer(which, false);
    const { error, cancelled } = await (which === "order"
      ? this.#changeTurns("roll_order", "", {
        dice,
        is_by_kind: Boolean(by_kind),
        is_for_newcomers: submitter?.value === "newcomers" && !submitter.hidden,
      })
      : change({ kind: "add_fighters", value: { name, how_many, dice: `${points}`.trim() } }, {
        prompting: roll,
      }));
    if (error || cancelled) this.#offer(which, true);
    else form.reset();
    this.#draw();
  }

  /** @param {HTMLInputElement} box */
  async #write(box) {
    const fighter = this.#fighterAt(box);
    if (!fighter) return;
    const { value, dataset: { field = "" } } = box;
    if (field === "initiative") {
      await this.#changeTurns("write_initiative", fighter.id, { typed: value });
    } else if (fighter.character && field !== "note") {
      await this.#party.change(fighter.character, { kind: "write", value }, field === "maximum");
    } else await change({ kind: WRITES[field], thing: fighter.id, value });
  }
}

customElements.define("rp-fight", Fight);
