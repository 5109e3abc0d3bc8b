// The one way to change a character: Python applies an operation to the record as it is stored.
// An operation waits in storage until that is done, so a reload while Python loads loses nothing.
import { askToKeep } from "../core/keeping.js";
import { markUndone, record, retract } from "../log/log.js";
import { options } from "../core/options.js";
import { ask } from "../core/runtime.js";
import { listen, send } from "../core/signals.js";
import { lasting } from "../core/storage.js";
import * as stored from "./character-store.js";

/**
 * @typedef {import("../core/runtime.js").Message} Message
 * @typedef {object} Order
 * @property {1} format
 * @property {string} target the character's id
 * @property {Message} operation as rulepress/characters/operations.py describes it
 * @property {boolean} [again] it has been carried out and logged, and then overwritten
 * @typedef {(request: () => Message) => Promise<Message>} Asker
 */

const WAITING = "waiting:";
const MOST_WATCHED = 40;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{order: Order, given?: Message, isLost: (applied: string[]) => boolean}[]} */
let written = [];

/**
 * Runs work after all earlier work, so that it sees the result of every edit made so far.
 * @template Result
 * @param {() => Result | Promise<Result>} work
 */
export function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(console.error);
  return result;
}

/** The orders of every tab that Python has yet to answer, oldest first. */
export function waiting() {
  const orders = lasting.keys(WAITING).map((key) => /** @type {Order} */ (lasting.read(key)));
  return orders.filter((order) => order?.format === 1);
}

/**
 * Stores Python's answer if the record is still the one that it was given, or else asks again.
 * @param {Order} order
 * @param {Asker} asker
 * @param {Message} [given] what else the request needs
 */
async function carryOut(order, asker, given) {
  const { target, operation, again } = order;
  /** @type {Message | null} */
  let character = null;
  let answer;
  do {
    answer = await asker(() => {
      character = stored.recordOf(target);
      return { action: "change", operation, character, ...given };
    });
  } while (answer.record && JSON.stringify(stored.recordOf(target)) !== JSON.stringify(character));
  lasting.remove(WAITING + operation.id);
  if (answer.record) {
    if (answer.unmade) stored.erase(target);
    else stored.write(target, answer.record);
    const { record: { _applied: known }, remembered } = answer;
    // A record forgets its oldest operations, so one is lost only if the list reaches back to it.
    const isLost = (/** @type {string[]} */ applied) =>
      !applied.includes(operation.id) &&
      (applied.length < remembered || known.includes(applied[0]));
    written = [...written, { order, given, isLost }].slice(-MOST_WATCHED);
    if (answer.replaced && !again) retract(answer.replaced);
    if (answer.logged && !again) record(answer.logged);
    if (answer.undone) markUndone(answer.undone);
    askToKeep();
  }
  send("character");
  return answer;
}

/**
 * With real dice on, none are offered, so Python answers with a prompt if it needs any.
 * @type {Asker}
 */
function withoutPrompting(request) {
  return ask({ ...request(), typed: options.typed ? "" : undefined });
}

/**
 * @param {Order} order
 * @param {Message | Promise<Message>} [given]
 */
function enqueue(order, given) {
  lasting.write(WAITING + order.operation.id, order);
  return inTurn(async () => carryOut(order, withoutPrompting, await given));
}

/**
 * @param {string} target
 * @param {Message} operation
 * @param {{prompting?: Asker, given?: Promise<Message>}} [extras] `prompting` asks for real dice
 * @returns {Promise<Message>}
 */
export async function operate(target, operation, { prompting, given } = {}) {
  /** @type {Order} */
  const order = { format: 1, target, operation: { ...operation, id: stored.newId() } };
  const answer = await enqueue(order, given);
  // Out of turn: dice can take minutes to find, and other edits must not wait for them.
  return answer.prompt && prompting ? carryOut(order, prompting, await given) : answer;
}

/**
 * Has the next visit carry out these operations, should this one end before `work` does.
 * @param {Promise<unknown>} work
 * @param {Message[]} operations for one new character
 */
export async function unlessFinished(work, operations) {
  const target = stored.newId();
  const keys = operations.map((operation) => {
    const id = stored.newId();
    lasting.write(WAITING + id, { format: 1, target, operation: { ...operation, id } });
    return WAITING + id;
  });
  await work;
  keys.forEach((key) => lasting.remove(key));
}

/** Takes up what an earlier visit left undone. Python ignores what another tab has done since. */
export function resume() {
  for (const order of waiting()) {
    const isWaiting = () => lasting.read(WAITING + order.operation.id);
    inTurn(() =>
      carryOut(order, async (request) => {
        const answer = await withoutPrompting(request);
        return isWaiting() ? answer : {};
      })
    );
  }
}

// A write reaches other tabs a moment late, so two tabs can each write over the same record.
// The tab whose operations are missing from the result sends them again.
listen("character", () => {
  const targets = new Set(written.map(({ order }) => order.target));
  const lost = [...targets].flatMap((target) => {
    const applied = stored.recordOf(target)?._applied;
    return written.filter(({ order, isLost }) =>
      order.target === target && Array.isArray(applied) && isLost(applied)
    );
  });
  written = written.filter((one) => !lost.includes(one));
  for (const { order, given } of lost) enqueue({ ...order, again: true }, given);
});
