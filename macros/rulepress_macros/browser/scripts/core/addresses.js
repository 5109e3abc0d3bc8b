// Reading addresses, and keeping the page's own up to date.

// Safari refuses all changes to the history after 100 in half a minute, and a held key makes more.
const AT_ONCE = 30, PACE = 1000; // changes, and then milliseconds for each
/** When the changes so far would have ended, had each kept to the pace. */
let paidUpAt = 0;
/** @type {{path: string, search: string, timer: number} | null} */
let waiting = null;

/**
 * Null if it is no address. `URL.canParse` is newer than the browsers that we promise.
 * @param {string} address
 * @param {URL} base
 */
export function parsed(address, base) {
  try {
    return new URL(address, base);
  } catch {
    return null;
  }
}

/**
 * Changes the query in the page's address, with no step of history.
 * @param {(search: string) => string} change
 */
export function changeQuery(change) {
  const search = change(waiting?.search ?? location.search);
  const delay = paidUpAt - AT_ONCE * PACE - performance.now();
  forget();
  waiting = { path: location.pathname, search, timer: setTimeout(write, delay) };
  if (delay <= 0) write();
}

function write() {
  const address = new URL(location.href);
  if (waiting?.path === address.pathname) address.search = waiting.search;
  forget();
  if (address.href === location.href) return;
  paidUpAt = Math.max(paidUpAt, performance.now()) + PACE;
  history.replaceState(history.state, "", address);
}

function forget() {
  clearTimeout(waiting?.timer);
  waiting = null;
}

// A click may lead away, and Back must then find the page as it was left.
addEventListener("click", () => waiting && write(), { capture: true });
addEventListener("popstate", forget);

/**
 * The id that an address leads to.
 * @param {URL} address
 */
export function nameIn({ hash }) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1); // a stray per cent sign
  }
}
