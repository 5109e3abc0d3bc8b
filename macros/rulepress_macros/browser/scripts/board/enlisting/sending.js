// Sends creatures of the book to the fight of the board in use, from any page.
import { linkToBoard } from "../addresses.js";
import { bearingsAt } from "../bearings.js";
import { change } from "../changing.js";
import { TRAY } from "../../core/notices.js";
import { roll } from "../../core/rolling.js";
import { load } from "../../core/runtime.js";
import { ROOT } from "../../core/settings.js";
import { lasting } from "../../core/storage.js";

/**
 * As the build writes it in `data-fighter`.
 * @typedef {{name: string, address: string, printed: number | null, dice: string | null}} Creature
 */

const ROLLED = "hit-points-are-rolled";

/** What the reader last chose. */
export const areRolled = () => lasting.read(ROLLED) === true;

/** @param {boolean} isRolled */
export const chooseRolled = (isRolled) => lasting.write(ROLLED, isRolled);

/**
 * @param {Creature} creature
 * @param {number | string} how_many a number, or dice
 */
export async function enlist(creature, how_many) {
  load();
  const bearings = await bearingsAt(new URL(creature.address, ROOT));
  const answer = await change(
    { kind: "add_fighters", value: { ...creature, bearings, how_many, is_rolled: areRolled() } },
    { prompting: roll },
  );
  if (answer.step) TRAY.querySelector("[data-notice=board] p")?.after(linkToBoard());
  return answer;
}
