// The fight's buttons and boxes, and what is typed into them.
import { closest, html, parts } from "../../core/dom.js";

/** @typedef {import("../../core/dom.js").Attributes} Attributes */

/**
 * @param {string} action
 * @param {string} text
 * @param {Attributes} [attributes]
 */
export function control(action, text, attributes = {}) {
  const plain = { type: "button", class: "rp-button", "data-action": action, "data-shifts": true };
  return html("button", { ...plain, ...attributes }, text);
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} [style]
 */
export function field(label, attributes, style = "") {
  const box = html("input", { autocomplete: "off", ...attributes });
  return html("label", { class: `rp-field ${style}` }, html("span", {}, label), box);
}

/**
 * @param {string} label
 * @param {string} name
 */
export function tick(label, name) {
  return html("label", { class: "rp-check" }, html("input", { type: "checkbox", name }), label);
}

/**
 * Shows what is stored, except in a box that is being typed in.
 * @param {Element} area
 * @param {Record<string, unknown>} values by each box's `data-field`
 */
export function fillBoxes(area, values) {
  for (const box of parts(area, "[data-field]:not([data-is-typed])")) {
    const stored = `${values[box.dataset.field ?? ""] ?? ""}`;
    if (box.value !== stored) box.value = stored;
  }
}

/**
 * What is typed counts once it is finished, so that 12 is never 1 on the way.
 * @param {HTMLElement} area
 * @param {(box: HTMLInputElement) => Promise<unknown>} write
 * @param {() => void} redraw so that what was refused gives way to what is stored
 * @param {AbortSignal} signal
 */
export function onEntry(area, write, redraw, signal) {
  /** @param {Event} event */
  const finish = async (event) => {
    const box = closest(event, "[data-field][data-is-typed='']");
    if (!box) return;
    box.dataset.isTyped = "sent";
    await write(box);
    if (box.dataset.isTyped === "sent") delete box.dataset.isTyped;
    redraw();
  };
  area.addEventListener("input", (event) => {
    closest(event, "[data-field]")?.setAttribute("data-is-typed", "");
  }, { signal });
  area.addEventListener("change", finish, { signal });
  area.addEventListener("focusout", finish, { signal });
  addEventListener("pagehide", () => parts(area, ":focus")[0]?.blur(), { signal });
}
