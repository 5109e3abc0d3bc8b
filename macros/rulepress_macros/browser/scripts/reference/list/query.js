// What a reader has asked of a list, and the address that holds it:
// ?monsters-find=wolf&monsters.HP=3..8&monsters.Size=Large&monsters-sort=-HP&monsters-open=Wolf

const TO = "..";
/** The parts of a query that are one piece of text. */
const SETTINGS = /** @type {const} */ (["find", "sort", "open", "rows"]);

/** What is asked of one field. An entry passes if it is within the range, or is ticked. */
export class Filter {
  /** The least and the most, as they were typed. */
  range = ["", ""];
  /** @type {Set<string>} */
  ticked = new Set();
  needsEveryTick = false;

  /** @param {import("./rows.js").Field} field */
  constructor(field) {
    this.field = field;
    this.values = new Set(field.values.flat());
  }

  clear() {
    this.range = ["", ""];
    this.ticked.clear();
    this.needsEveryTick = false;
  }
}

export class Query {
  find = "";
  /** A column's heading, after a hyphen if it runs downwards. */
  sort = "";
  /** The key of the row whose entry is open. */
  open = "";
  /** "all" once the reader has asked for the whole of a very long list. */
  rows = "";
  #key;

  /**
   * @param {string} key tells this list from others on the page
   * @param {import("./rows.js").Field[]} fields
   */
  constructor(key, fields) {
    this.#key = key;
    this.filters = fields.filter(({ isFilter }) => isFilter).map((field) => new Filter(field));
  }

  clear() {
    this.find = "";
    this.filters.forEach((filter) => filter.clear());
  }

  /** @param {string} search */
  read(search) {
    const given = new URLSearchParams(search);
    for (const name of SETTINGS) this[name] = given.get(`${this.#key}-${name}`) ?? "";
    for (const filter of this.filters) {
      const { label, numbers } = filter.field;
      filter.clear();
      filter.needsEveryTick = given.getAll(`${this.#key}-every`).includes(label);
      for (const value of given.getAll(`${this.#key}.${label}`)) {
        if (filter.values.has(value) || !numbers.length) filter.ticked.add(value);
        else filter.range = value.includes(TO) ? value.split(TO, 2) : [value, value];
      }
    }
  }

  /**
   * @param {string} search
   * @returns {string} the same, with this query in place of the list's last
   */
  written(search) {
    const given = new URLSearchParams(search);
    /** @param {string} name @param {string[]} values */
    const put = (name, values) => {
      given.delete(this.#key + name);
      for (const value of values.filter(Boolean)) given.append(this.#key + name, value);
    };
    for (const { field, range, ticked } of this.filters) {
      put(`.${field.label}`, [range.some(Boolean) ? range.join(TO) : "", ...ticked]);
    }
    put("-every", this.filters.filter((one) => one.needsEveryTick).map((one) => one.field.label));
    for (const name of SETTINGS) put(`-${name}`, [this[name]]);
    return `${given}`.replace(/%2F|%2C|%7E/g, decodeURIComponent);
  }
}
