// Runs ahead of Material's search worker in an English book. That worker takes each word as the
// start of one, so “hide in shadows” would find “Inventory” and miss “shadow”.
addEventListener("message", ({ data: message }) => {
  if (typeof message.data !== "string") return; // the index, not a query
  const { stopWordFilter } = Reflect.get(globalThis, "lunr");
  const plural = /^([a-z]{4,}?)(ies|(?<=ss|x|[cs]h)es|(?<!s)s)$/;
  /** @type {string[]} */
  const words = message.data.toLowerCase().trim().split(/\s+/);
  message.data = words
    .filter((word, at) => at === words.length - 1 || stopWordFilter(word)) // the last may yet grow
    .map((word) => word.replace(plural, "$1"))
    .join(" ");
});
