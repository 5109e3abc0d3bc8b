// The way to the fight from a pin, a preview or a list's open entry.
import { begin, questions } from "./questions.js";
import { button, html, parts } from "../../core/dom.js";
import { isSecondTap } from "../../core/taps.js";

/** @param {HTMLElement} body an excerpt that has creatures in it */
export function offerFight(body) {
  /** @type {import("./sending.js").Creature[]} */
  const creatures = parts(body, "[data-fighter]").map((one) =>
    JSON.parse(one.dataset.fighter ?? "")
  );
  const opener = button("Add to the fight", () => {
    if (isSecondTap()) return;
    const form = questions(creatures, () => {
      const hadFocus = form.contains(document.activeElement);
      form.replaceWith(opener);
      if (hadFocus) opener.focus({ preventScroll: true });
    });
    opener.replaceWith(form);
    begin(form);
  });
  if (creatures.length === 1) opener.ariaLabel = `Add to the fight: ${creatures[0].name}`;
  body.append(html("div", { class: "rp-to-the-fight screen-only" }, opener));
}
