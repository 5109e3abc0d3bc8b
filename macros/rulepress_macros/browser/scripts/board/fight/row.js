// One fighter's line, and the drawer beneath it. Both are redrawn in place.
import { inBook } from "../addresses.js";
import { drawAttacks } from "./attacks.js";
import { control, field, fillBoxes } from "./controls.js";
import { html, part, parts, setText } from "../../core/dom.js";

/** @typedef {import("../board-store.js").Thing} Thing */

const NUMBER = { type: "number", inputmode: "numeric", min: 0 };
/** As in fighters.py. A note that was refused would go when its drawer shut. */
const LONGEST_NOTE = 200;
/** @type {WeakMap<Element, string>} what each row shows, so that a tap redraws only one */
const drawn = new WeakMap();

/** @param {Thing} fighter */
function newRow({ id, address }) {
  const entry = inBook(address);
  const order = { type: "number", "data-field": "initiative", placeholder: "Init." };
  const points = control("open", "", { "aria-expanded": "false" });
  points.append(html("strong"), html("small"));
  return html(
    "li",
    { "data-id": id },
    html("span", { class: "rp-field rp-order" }, html("input", order)),
    html(
      "div",
      { class: "rp-fighter" },
      html(entry ? "a" : "span", { class: "rp-name", href: entry?.href }),
      html("small"),
    ),
    points,
    control("damage", "−1", { "data-shifts": "again" }),
    control("heal", "+1", { "data-shifts": "again" }),
    control("roll", "Roll"),
    html("div", { class: "rp-leading" }),
    html("div", { class: "rp-attacks" }),
  );
}

/** @param {Thing} fighter */
export function newDrawer({ character }) {
  const amount = { ...NUMBER, name: "amount", min: 1, required: true };
  return html(
    "div",
    { class: "rp-drawer" },
    html(
      "form",
      { class: "rp-row", "data-form": "blow" },
      field("Amount", amount),
      control("", "Damage", { type: "submit", value: "damage", class: "rp-button rp-primary" }),
      control("", "Heal", { type: "submit", value: "heal" }),
    ),
    field("Note", {
      "data-field": "note",
      maxlength: LONGEST_NOTE,
      placeholder: "Conditions, such as prone",
    }),
    html(
      "div",
      { class: "rp-row" },
      character ? "" : field("Name", { "data-field": "name" }, "rp-long"),
      field("Hit points", { ...NUMBER, "data-field": "hit_points" }, "rp-points"),
      field("Maximum", { ...NUMBER, "data-field": "maximum" }, "rp-maximum"),
    ),
    html(
      "div",
      { class: "rp-row" },
      control("earlier", "Move up"),
      control("later", "Move down"),
      control("remove", "Remove"),
    ),
  );
}

/**
 * @param {HTMLElement} row
 * @param {Thing} fighter
 */
export function fillRow(row, fighter) {
  const { name, hit_points, maximum, has_turn, is_fallen, is_gone, note, remark } = fighter;
  const hasPoints = typeof hit_points === "number";
  fillBoxes(row, fighter);
  const state = JSON.stringify(fighter);
  const newest = row.lastElementChild ?? row; // a drawer that has just opened has yet to be drawn
  if (drawn.get(newest) === state) return;
  [...row.children].forEach((child) => drawn.set(child, state));
  row.classList.toggle("rp-fallen", Boolean(is_fallen || is_gone));
  if (has_turn) row.setAttribute("aria-current", "step");
  else row.removeAttribute("aria-current");
  setText(part(row, ".rp-name"), `${name}`);
  const remarks = [is_fallen && "Fallen", remark, note];
  setText(part(row, ".rp-fighter small"), remarks.filter(Boolean).join(" · "));
  const lacking = fighter.character && !fighter.key ? "More" : "Hit points";
  const figures = [
    hasPoints ? `${hit_points}`.replace("-", "−") : "",
    hasPoints ? (maximum ? `/${maximum}` : "") : lacking,
  ];
  figures.forEach((text, at) => setText(part(row, "[data-action=open]").children[at], text));
  const labels = {
    "[data-field=initiative]": `Initiative of ${name}`,
    "[data-action=open]": `${name}: ${hasPoints ? figures.join("") : "no"} hit points`,
    "[data-action=damage]": `${name} −1`,
    "[data-action=heal]": `${name} +1`,
    "[data-action=roll]": `Roll hit points for ${name}`,
  };
  for (const [selector, label] of Object.entries(labels)) {
    part(row, selector).setAttribute("aria-label", label);
  }
  const unusable = {
    "[data-action=damage]": !hasPoints,
    "[data-action=heal]": !hasPoints,
    "[data-action=roll]": !fighter.can_roll,
    "[data-form=blow]": !hasPoints,
    ".rp-points": fighter.character && !fighter.key,
    ".rp-maximum": fighter.character && !fighter.maximum_key,
  };
  for (const [selector, isHidden] of Object.entries(unusable)) {
    row.querySelector(selector)?.toggleAttribute("hidden", Boolean(isHidden));
  }
  const { address, kind, bearings = "" } = fighter;
  const entry = inBook(address);
  if (entry) drawAttacks(row, entry, { name: `${name}`, kind, bearings });
}

/**
 * @param {HTMLElement} list
 * @param {Thing[]} fighters
 */
export function drawRows(list, fighters) {
  const rows = new Map(parts(list, "li").map((row) => [row.dataset.id, row]));
  rows.forEach((row, id) => fighters.some((one) => one.id === id) || row.remove());
  fighters.forEach((fighter, position) => {
    const row = rows.get(fighter.id) ?? newRow(fighter);
    fillRow(row, fighter);
    const above = fighters[position - 1];
    row.classList.toggle("rp-like-above", above?.kind === fighter.kind && !above?.is_fallen);
    // A row that is moved loses the focus, so the others move round it.
    if (row.contains(document.activeElement)) {
      while (list.children[position] !== row) list.append(list.children[position]);
    } else if (list.children[position] !== row) {
      list.insertBefore(row, list.children[position] ?? null);
    }
  });
}
