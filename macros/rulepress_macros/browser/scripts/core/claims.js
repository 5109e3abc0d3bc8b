// Settles which tab carries out an order that several have taken up.
import { lasting, PREFIX } from "./storage.js";

/** Milliseconds for which a claim outlasts its work, since a write reaches other tabs late. */
const LINGERING = 5000;
/** @type {Set<string>} */
const held = new Set();

/**
 * Waits until the order is this tab's to carry out, or another has done so.
 * @param {string} key under which it waits in storage
 * @returns {Promise<boolean>} whether it is still to do
 */
export async function claim(key) {
  const isWaiting = () => Boolean(lasting.read(key));
  if (held.has(key) || !isWaiting()) return isWaiting();
  const settled = new AbortController();
  const { signal } = settled;
  await new Promise((resolve) => {
    addEventListener("storage", () => isWaiting() || resolve(null), { signal });
    const holding = navigator.locks?.request(PREFIX + key, { signal }, async () => {
      held.add(key);
      resolve(null);
      await new Promise((release) => setTimeout(release, LINGERING));
      held.delete(key);
    });
    // Plain HTTP and blocked storage have no locks, and then the order's presence must do.
    (holding ?? Promise.reject()).catch(resolve);
  });
  settled.abort();
  return isWaiting();
}
