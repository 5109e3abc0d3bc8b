// The scripts in list/ are fetched by the first page that has a list. They are outside the bundle,
// so they import nothing of it that keeps state, and are handed what they need.
import { listen } from "../core/signals.js";
import { excerptAt } from "./excerpts.js";

const SCRIPT = new URL("reference/list/list.js", import.meta.url);

listen("page", () => {
  if (!document.querySelector("rp-list")) return;
  // Without its script a list is still a table of links.
  import(SCRIPT.href).then(({ defineList }) => defineList(excerptAt), console.error);
});
