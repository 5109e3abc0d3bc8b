// A button for each kind of creature that a result names. What it does is fetched when it is pressed.
import { button } from "../core/dom.js";
import { mention } from "../core/notices.js";
import { FIRST_PAGE } from "../core/settings.js";
import { isSecondTap } from "../core/taps.js";

/** @param {import("./entries.js").Piece[]} pieces */
export function fightButtons(pieces = []) {
  return pieces.flatMap(({ fighter, how_many }) => {
    if (!FIRST_PAGE.board || !fighter || (how_many !== null && how_many < 1)) return [];
    const creature = JSON.parse(fighter);
    const who = how_many === null ? creature.name : `${how_many} × ${creature.name}`;
    const made = button(`Add to the fight: ${who}`, () => {
      if (isSecondTap()) return;
      import("../board/enlisting/from-results.js").then(
        ({ sendResult }) => sendResult(creature, how_many, made),
        () => mention("board", "The fight could not be loaded. Check your connection and reload."),
      );
    });
    made.classList.add("rp-to-the-fight");
    return [made];
  });
}
