// What is chosen for one roll goes to one roll, however many are waiting for the roller.
import { choose, options, SWITCHES_OFF } from "./options.js";

/**
 * @typedef {import("./runtime.js").Message} Message
 * @typedef {Record<string, unknown>} Choices
 */

/** Rolls whose chances stand on the page, and follow the modifier. They leave it set. */
const CHECKS = ["roll_check", "roll_form", "roll_level_zero"];
const TAKE_SWITCHES = [...CHECKS, "roll_attack", "roll_move"];
/** @type {Promise<Choices> | null} what the last of the waiting rolls will leave unused */
let last = null;

/**
 * @param {Choices} choices
 * @param {(name: string) => unknown} test
 */
function only(choices, test) {
  return Object.fromEntries(Object.entries(choices).filter(([name]) => test(name)));
}

/**
 * The choices that a roll used up, as they stand when nothing is chosen.
 * @param {string} action
 * @param {Message} answer its `used` tells, where that depends on the dice
 * @returns {Choices}
 */
function usedBy(action, { entry, used }) {
  if (!entry) return {};
  return {
    ...used?.modifier ?? !CHECKS.includes(action) ? { modifier: 0 } : {},
    ...used?.switches ?? TAKE_SWITCHES.includes(action) ? SWITCHES_OFF : {},
  };
}

/** @param {Choices} changes */
function change(changes) {
  if (Object.keys(changes).length) choose(changes);
}

/**
 * For real dice, where one roll waits at a time and the reader may choose until the dice are in.
 * @param {string} action
 * @param {Message} answer
 */
export function spendAfter(action, answer) {
  change(only(usedBy(action, answer), (name) => options[name]));
}

/**
 * Takes the choices out of the tray at once, and rolls in turn. Those that the roll does not use go
 * to the next that waits, or else back to the tray.
 * @param {() => string} action which may be blank until the request has been made
 * @param {(chosen: Choices) => Promise<Message>} attempt
 */
export function spendNow(action, attempt) {
  const [chosen, earlier, path] = [{ ...options }, last, location.pathname];
  const blank = { ...CHECKS.includes(action()) ? {} : { modifier: 0 }, ...SWITCHES_OFF };
  let held = only(chosen, (name) => name in blank && chosen[name]);
  change(only(blank, (name) => name in held));

  const answer = (async () => {
    held = { ...await earlier, ...held };
    return attempt({ ...chosen, ...held });
  })();
  const leftOver = answer.catch(() => ({})).then((answered) => {
    const used = usedBy(action(), answered);
    const unused = path === location.pathname ? only(held, (name) => !(name in used)) : {};
    if (last === leftOver) {
      last = null;
      change(only(unused, (name) => !options[name]));
    }
    return unused;
  });
  last = leftOver;
  return leftOver.then(() => answer);
}
