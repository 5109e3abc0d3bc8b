// The home-screen app has no Back button, so a PDF or a picture opened in it would be a dead end.
// There, a link to a file hands the file to the device, and the page stays where it is.
import { closest, html } from "../core/dom.js";
import { mention, notify, withdraw } from "../core/notices.js";
import { ROOT } from "../core/settings.js";

const FILE = /\.(?!html?$)[a-z]\w{1,4}$/i;
const IN_IOS_APP = Reflect.get(navigator, "standalone") === true;

/** @param {File} file */
function handOver(file) {
  // iOS shows even a download inside the app. Its share sheet closes, but needs a tap of its own.
  if (IN_IOS_APP && navigator.canShare?.({ files: [file] })) {
    return notify("file", `${file.name} is ready.`, {
      // A reader who closes the sheet can open it again.
      "Print, save or send": () =>
        navigator.share({ files: [file] }).then(() => withdraw("file"), () => {}),
      Close: () => withdraw("file"),
    });
  }
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  mention("file", `${file.name} has gone to your downloads.`);
}

/** @param {URL} address */
async function fetchAndHandOver(address) {
  const name = decodeURIComponent(address.pathname.split("/").at(-1) ?? "");
  notify("file", `Fetching ${name}…`, {});
  const content = await fetch(address).then((one) => one.ok ? one.blob() : null).catch(() => null);
  if (content) handOver(new File([content], name, { type: content.type }));
  else mention("file", `${name} could not be fetched, and is not kept on this device.`);
}

export function openFilesOutside() {
  if (!IN_IOS_APP && !matchMedia("(display-mode: standalone)").matches) return;
  /** @type {Set<string>} */
  const fetching = new Set();
  document.addEventListener("click", (event) => {
    const link = closest(event, "a[href]");
    if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(ROOT.href)) return;
    const { href, pathname } = link;
    if (!FILE.test(pathname)) return;
    event.preventDefault();
    event.stopPropagation();
    if (fetching.has(href)) return;
    fetching.add(href);
    fetchAndHandOver(new URL(href)).finally(() => fetching.delete(href));
  }, { capture: true });
}
