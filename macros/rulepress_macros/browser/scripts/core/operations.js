// The one way to change a character or a board: Python applies an operation to the record as stored.
// An operation waits in storage until that is done, so a reload while Python loads loses nothing.
import { claim } from "./claims.js";
import { askToKeep } from "./keeping.js";
import { markUndone, record, retract } from "../log/log.js";
import { options } from "./options.js";
import { listen, send } from "./signals.js";
import { lasting, newId } from "./storage.js";

/**
 * @typedef {import("./runtime.js").Message} Message
 * @typedef {object} Order
 * @property {1} format
 * @property {string} target the record's id
 * @property {Message} operation as the rules module's operations.py for that record describes it
 * @property {boolean} [again] it has been carried out and logged, and then overwritten
 * @property {boolean} [isLeft] no tab awaits its answer, so any that has Python may carry it out
 * @typedef {(request: () => Message) => Promise<Message>} Asker
 * @typedef {object} Subject a kind of record
 * @property {"board" | "character"} name of its signal, and of its place in a request
 * @property {string} action the request that changes one
 * @property {string} waitingKey how the keys of its orders begin
 * @property {(request: Message) => Promise<Message>} ask
 * @property {{
 *   recordOf: (id: string) => Message | null,
 *   write: (id: string, record: Message) => boolean | void,
 *   erase: (id: string) => void,
 * }} store
 * @property {(operation: Message, reason: string) => void} [refused] for orders that nobody awaits
 */

const MOST_WATCHED = 40;
export const STORAGE_FULL = "This browser’s storage is full.";

export class Operations {
  #subject;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{order: Order, given?: Message, isLost: (applied: string[]) => boolean}[]} */
  #written = [];
  /** @type {Set<string>} the keys of the orders in the queue */
  #taken = new Set();
  /** @type {Set<string>} the ids of the operations that were left here */
  #leftHere = new Set();

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    listen(subject.name, () => this.#resendLost());
  }

  /**
   * Runs work after all earlier work, so that it sees the result of every edit made so far.
   * @template Result
   * @param {() => Result | Promise<Result>} work
   */
  inTurn = (work) => {
    const result = this.#queue.then(work);
    this.#queue = result.catch(console.error);
    return result;
  };

  /** The orders of every tab that Python has yet to answer, oldest first. */
  waiting = () => {
    const keys = lasting.keys(this.#subject.waitingKey);
    const orders = keys.map((key) => /** @type {Order} */ (lasting.read(key)));
    return orders.filter((order) => order?.format === 1 && order.operation?.id);
  };

  /**
   * @param {string} target
   * @param {Message} operation
   * @param {{prompting?: Asker, given?: Promise<Message>}} [extras] `prompting` asks for real dice
   * @returns {Promise<Message>}
   */
  operate = async (target, operation, { prompting, given } = {}) => {
    const order = orderFor(target, operation);
    const answer = await this.#enqueue(order, given);
    // Out of turn: dice can take minutes to find, and other edits must not wait for them.
    if (!answer.prompt || !prompting) return answer;
    return this.#carryOut(order, prompting, await given, { isStored: false });
  };

  /**
   * Leaves an order for whichever tab first has Python.
   * @param {string} target
   * @param {Message} operation
   * @returns {string} its id
   */
  leave = (target, operation) => {
    const order = { ...orderFor(target, operation), isLeft: true };
    this.#leftHere.add(order.operation.id);
    lasting.write(this.#keyOf(order), order);
    this.resume({ onlyLeft: true });
    send(this.#subject.name);
    return order.operation.id;
  };

  /**
   * Has the next visit carry out these operations, should this one end before `work` does.
   * @param {Promise<unknown>} work
   * @param {Message[]} operations for one new record
   */
  unlessFinished = async (work, operations) => {
    const target = newId();
    const orders = operations.map((operation) => orderFor(target, operation));
    orders.forEach((order) => lasting.write(this.#keyOf(order), order));
    await work;
    orders.forEach((order) => lasting.remove(this.#keyOf(order)));
  };

  /** Takes up what an earlier visit left undone. */
  resume = ({ onlyLeft = false } = {}) => {
    for (const order of this.waiting()) {
      if (this.#taken.has(this.#keyOf(order)) || (onlyLeft && !order.isLeft)) continue;
      this.#take(order).then(({ error, isDoneElsewhere }) => {
        if (error && !isDoneElsewhere) this.#subject.refused?.(order.operation, error);
      });
    }
  };

  /** @param {Order} order */
  #keyOf(order) {
    return this.#subject.waitingKey + order.operation.id;
  }

  /**
   * With real dice on, none are offered, so Python answers with a prompt if it needs any.
   * @type {Asker}
   */
  #withoutPrompting = (request) =>
    this.#subject.ask({ ...request(), typed: options.typed ? "" : undefined });

  /**
   * @param {Order} order
   * @param {Message | Promise<Message>} [given]
   */
  #enqueue(order, given) {
    lasting.write(this.#keyOf(order), order);
    return this.#take(order, given);
  }

  /**
   * @param {Order} order
   * @param {Message | Promise<Message>} [given]
   */
  #take(order, given) {
    this.#taken.add(this.#keyOf(order));
    return this.inTurn(async () => {
      const answer = await this.#carryOut(order, this.#withoutPrompting, await given);
      this.#taken.delete(this.#keyOf(order));
      return answer;
    });
  }

  /**
   * Stores Python's answer if the record is still the one that it was given, or else asks again.
   * @param {Order} order
   * @param {Asker} asker
   * @param {Message} [given] what else the request needs
   * @returns {Promise<Message>}
   */
  async #carryOut(order, asker, given, { isStored = true } = {}) {
    const { target, operation, again } = order;
    const { name, action, store } = this.#subject;
    /** @type {Message | null} */
    let sent = null;
    let answer;
    do {
      answer = await asker(() => {
        sent = store.recordOf(target);
        return { action, operation, [name]: sent, ...given };
      });
      // The record cannot be relied on to tell: it remembers only its latest operations.
      if (isStored && !await claim(this.#keyOf(order))) {
        send(name);
        const { error, prompt, record } = answer;
        return { error, prompt, record: record && store.recordOf(target), isDoneElsewhere: true };
      }
    } while (answer.record && JSON.stringify(store.recordOf(target)) !== JSON.stringify(sent));
    if (answer.record && !this.#keep(order, answer, sent)) answer = { error: STORAGE_FULL };
    if (answer.record) {
      const { record: { _applied: known }, remembered } = answer;
      // A record forgets its oldest operations, so one is lost only if the list reaches back to it.
      const isLost = (/** @type {string[]} */ applied) =>
        !applied.includes(operation.id) &&
        (applied.length < remembered || known.includes(applied[0]));
      this.#written = [...this.#written, { order, given, isLost }].slice(-MOST_WATCHED);
      if (answer.replaced && !again) retract(answer.replaced);
      if (answer.logged && !again) record(answer.logged);
      if (answer.undone) markUndone(answer.undone);
      askToKeep();
    }
    // Only now, so that a tab which sees the order go has the record that came of it.
    lasting.remove(this.#keyOf(order));
    send(name);
    return answer;
  }

  /**
   * What storage will not take stays in this tab's memory, which is no use to another that left it.
   * @param {Order} order
   * @param {Message} answer
   * @param {Message | null} before
   */
  #keep({ target, operation, isLeft }, { record, unmade }, before) {
    const { store } = this.#subject;
    /** @param {Message | null} one */
    const put = (one) => one ? store.write(target, one) : store.erase(target);
    const isStored = put(unmade ? null : record) !== false;
    if (isStored || !isLeft || this.#leftHere.has(operation.id)) return true;
    put(before);
    return false;
  }

  /**
   * A write reaches other tabs a moment late, so two tabs can each write over the same record.
   * The tab whose operations are missing from the result sends them again.
   */
  #resendLost() {
    const targets = new Set(this.#written.map(({ order }) => order.target));
    const lost = [...targets].flatMap((target) => {
      const applied = this.#subject.store.recordOf(target)?._applied;
      return this.#written.filter(({ order, isLost }) =>
        order.target === target && Array.isArray(applied) && isLost(applied)
      );
    });
    this.#written = this.#written.filter((one) => !lost.includes(one));
    for (const { order, given } of lost) this.#enqueue({ ...order, again: true }, given);
  }
}

/**
 * @param {string} target
 * @param {Message} operation
 * @returns {Order}
 */
function orderFor(target, operation) {
  return { format: 1, target, operation: { ...operation, id: newId() } };
}
