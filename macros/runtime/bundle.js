// Minifies the scripts and styles into the package's vendor folder.
import { readdirSync, rmSync } from "node:fs";

const BROWSER = "../rulepress_macros/browser", VENDOR = "../rulepress_macros/vendor";
const sheets = readdirSync(`${BROWSER}/styles`).filter((name) => name.endsWith(".css"));
const BUNDLES = {
  // Each import("./x.js") becomes a file beside main.js, and shares its modules with the page.
  scripts: ["--code-splitting", `${BROWSER}/scripts/main.js`],
  // Material starts its worker as a plain script.
  search: ["--format=iife", `${BROWSER}/search/worker.js`],
  styles: ["--external=*.woff2", ...sheets.map((name) => `${BROWSER}/styles/${name}`)],
};

for (const [folder, given] of Object.entries(BUNDLES)) {
  const target = `${VENDOR}/${folder}`;
  rmSync(target, { recursive: true, force: true });
  const args = [
    "bundle",
    "--quiet",
    "--minify",
    "--platform=browser",
    "--outdir",
    target,
    ...given,
  ];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (code) Deno.exit(code);
}
