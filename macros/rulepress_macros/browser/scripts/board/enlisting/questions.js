// Asks which creature goes to the fight, how many, and whether their hit points are rolled.
import { html, part } from "../../core/dom.js";
import { areRolled, chooseRolled, enlist } from "./sending.js";
import { isSecondTap } from "../../core/taps.js";

/** @import { Creature } from "./sending.js" */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function field(label, control, kind = "") {
  return html("label", { class: `rp-field ${kind}` }, html("span", {}, label), control);
}

/**
 * @param {HTMLElement} select
 * @param {Creature} creature
 */
function offerHitPoints(select, { printed, dice }) {
  const options = [
    ...printed ? [html("option", { value: "" }, `As printed: ${printed}`)] : [],
    ...dice ? [html("option", { value: "rolled", selected: areRolled() }, `Rolled: ${dice}`)] : [],
  ];
  select.replaceChildren(...options.length ? options : [html("option", {}, "Typed in the fight")]);
  select.toggleAttribute("disabled", options.length < 2);
}

/**
 * @param {Creature[]} creatures
 * @param {(haveJoined: boolean) => void} done called once they have joined, or the reader gives up
 * @param {number | ""} [howMany] what the box holds at first
 */
export function questions(creatures, done, howMany = 1) {
  const names = creatures.map(({ name }, value) => html("option", { value }, name));
  const typing = { value: howMany, autocomplete: "off", autocapitalize: "off", enterkeyhint: "go" };
  const form = html(
    "form",
    { class: "rp-row rp-enlisting" },
    creatures.length > 1
      ? field("Creature", html("select", { name: "who" }, ...names), "rp-wide")
      : "",
    field("Number or dice", html("input", { name: "how-many", required: true, ...typing })),
    field("Hit points", html("select", { name: "points" })),
    html("button", { type: "submit", class: "rp-button rp-primary" }, "Add"),
    html("button", { type: "reset", class: "rp-button", "aria-label": "Cancel" }, "×"),
  );
  const [count, points] = [part(form, "[name=how-many]"), part(form, "[name=points]")];
  const chosen = () => creatures[Number(part(form, "[name=who]")?.value ?? 0)];
  let isSending = false;
  offerHitPoints(points, chosen());
  form.addEventListener("change", ({ target }) => {
    if (target === points) chooseRolled(Boolean(points.value));
    else if (target !== count) offerHitPoints(points, chosen());
  });
  // The form may have opened under the finger.
  form.addEventListener("click", (event) => isSecondTap() && event.preventDefault());
  form.addEventListener("reset", () => done(false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    if (!points.disabled) chooseRolled(Boolean(points.value));
    const { step } = await enlist(chosen(), count.value.trim()).finally(() => isSending = false);
    if (step) done(true);
  });
  return form;
}

/**
 * Puts the cursor where the number is typed.
 * @param {HTMLElement} form
 */
export function begin(form) {
  const count = part(form, "[name=how-many]");
  count.focus();
  count.select();
}
