// Accents, Hebrew and Arabic points, soft hyphens and spaces of no width. Other marks, such as
// the vowels of Hindi, make another word.
const UNTYPED = /[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]|[\u00ad\u200b]/g;
/** What Unicode does not part into a letter and its accent. */
const TYPED_AS = Object.fromEntries(
  "ß>ss æ>ae œ>oe ø>o ł>l đ>d ı>i ς>σ ’>' −>-".split(" ").map((one) => one.split(">")),
);
const TYPED_OTHERWISE = new RegExp(Object.keys(TYPED_AS).join("|"), "g");

/**
 * Text as it is compared with what a reader types, in a filter or the search: without case or accents.
 * @param {string | null | undefined} text
 */
export function plain(text) {
  const bare = (text ?? "").normalize("NFKD").toLowerCase().replace(UNTYPED, "");
  return bare.replace(TYPED_OTHERWISE, (letter) => TYPED_AS[letter]);
}
