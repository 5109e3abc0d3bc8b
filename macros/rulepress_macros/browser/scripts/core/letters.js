/** @type {Record<string, string>} What Unicode does not part into a letter and its accent. */
const TYPED_AS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "’": "'", "−": "-" };
const UNTYPED = new RegExp(`[${Object.keys(TYPED_AS).join("")}]`, "g");

/**
 * Text as it is compared with what a reader types: without case or accents.
 * @param {string | null | undefined} text
 */
export function plain(text) {
  const bare = (text ?? "").normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
  return bare.replace(UNTYPED, (letter) => TYPED_AS[letter]);
}
