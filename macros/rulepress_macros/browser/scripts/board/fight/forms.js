// The fight's two forms: who joins it, and how its order is rolled.
import { everyone, labels } from "../../characters/character-store.js";
import { control, field, tick } from "./controls.js";
import { html, part } from "../../core/dom.js";

/** @typedef {import("../board-store.js").Thing} Thing */

const SUBMIT = { type: "submit", class: "rp-button rp-primary" };

export function addingForm() {
  return html(
    "form",
    { class: "rp-row", "data-form": "add", hidden: true },
    field("Name", { name: "name", required: true }, "rp-wide"),
    field("How many", { name: "how_many", type: "number", inputmode: "numeric", value: 1 }),
    field("Hit points each", { name: "points", placeholder: "7, or 2d6", autocapitalize: "off" }),
    control("", "Add", SUBMIT),
    html("div", { class: "rp-row rp-joining" }),
  );
}

export function orderForm() {
  return html(
    "form",
    { class: "rp-row", "data-form": "order", hidden: true },
    field("Dice for the order", {
      name: "dice",
      required: true,
      placeholder: "Such as d20, or d6",
      autocapitalize: "off",
    }),
    tick("Once for each kind", "by_kind"),
    html(
      "div",
      { class: "rp-row" },
      control("", "Roll for newcomers", { ...SUBMIT, value: "newcomers" }),
      control("", "Roll for everyone", { ...SUBMIT, value: "everyone" }),
    ),
    html("p", { class: "rp-note" }, "Or type each one’s initiative in the box before its name."),
  );
}

/**
 * A button for each stored character who is not yet in the fight.
 * @param {HTMLElement} form
 * @param {Thing[]} fighters
 */
export function drawJoining(form, fighters) {
  const [area, party] = [part(form, ".rp-joining"), everyone()];
  const absent = [...labels(party)].filter(([id]) => fighters.every((one) => one.character !== id));
  if (area.dataset.shown === `${absent}`) return;
  area.dataset.shown = `${absent}`;
  const hadFocus = area.contains(document.activeElement);
  area.replaceChildren(...absent.map(([id, label]) => {
    const whose = { "data-character": id, "data-name": party.get(id)?.name || label };
    return control("join", `Add ${label}`, whose);
  }));
  if (hadFocus) (area.querySelector("button") ?? part(form, "[type=submit]")).focus();
}
