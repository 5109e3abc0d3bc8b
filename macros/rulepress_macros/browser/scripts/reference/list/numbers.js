// Numbers as a reader types them into a range: 3, −1, 1/4, 1½, 0,5 and 1,200.

const DENOMINATORS = [1, 2, 3, 4, 6, 8];
const POINT = (0.5).toLocaleString(document.documentElement.lang.slice(0, 2) || "en")[1];
/** Where the book's decimals follow a comma, its thousands follow a point. */
const THOUSANDS = new RegExp(`^[1-9]\\d{0,2}([ ${POINT === "," ? "." : ","}]\\d{3})+$`);

/**
 * @param {string} typed
 * @returns {number} NaN if it is none
 */
export function numberIn(typed) {
  const text = typed.replace(/[¼-¾⅐-⅞]/, " $&").normalize("NFKC").trim();
  const [, sign, size] = /^([-−–+]?)\s*(.*)/.exec(text) ?? [];
  const [, whole = 0, above, below] = /^(?:(\d+) +)?(\d+) ?[/⁄] ?([1-9]\d*)$/.exec(size) ?? [];
  const decimal = THOUSANDS.test(size) ? size.replace(/\D/g, "") : size.replace(",", ".");
  const value = below ? +whole + +above / +below : /^[\d.]+$/.test(decimal) ? +decimal : NaN;
  return sign && sign !== "+" ? -value : value;
}

/**
 * A number in a form that `numberIn` reads.
 * @param {number} number
 */
export function typable(number) {
  const below = Math.abs(number) < 1 && DENOMINATORS.find((one) => Number.isInteger(number * one));
  return below && below > 1 ? `${number * below}/${below}` : `${number}`.replace(".", POINT);
}
