// A change that waits for real dice. If they never come, the reader is told that it was not made.
import { moveOn, notify, withdraw } from "../core/notices.js";
import { roll } from "../core/rolling.js";
import { thisTab } from "../core/storage.js";

/** @typedef {import("../core/runtime.js").Message} Message */

const UNROLLED = "unrolled";

/**
 * @param {() => Message} request
 * @param {Message} operation
 */
export async function askForDice(request, { kind, value }) {
  moveOn();
  if (kind !== "award") return roll(request);
  const warning = `The award of ${value} XP was not added, since its die was not rolled.`;
  forgetUnrolled();
  thisTab.write(UNROLLED, warning); // in case of a reload
  const answer = await roll(request);
  if (thisTab.read(UNROLLED) === warning) thisTab.remove(UNROLLED);
  if (answer.cancelled) notify(UNROLLED, warning);
  return answer;
}

/** A later award takes the place of one that was not added. */
export function forgetUnrolled() {
  withdraw(UNROLLED);
}

const leftOver = thisTab.read(UNROLLED);
if (leftOver) notify(UNROLLED, `${leftOver}`);
thisTab.remove(UNROLLED);
