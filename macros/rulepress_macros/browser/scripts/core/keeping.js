// Browsers may clear a site's storage, so ask this one not to, and warn where it does by the clock.
import { notify } from "./notices.js";
import { FIRST_PAGE } from "./settings.js";
import { lasting } from "./storage.js";

let asked = false;

/** Safari, and every other browser on an iPhone, unless the site is on the home screen. */
function erasesAfterAWeek() {
  const { userAgent } = navigator;
  return userAgent.includes("AppleWebKit") && !/Chrom|Android|Linux/.test(userAgent) &&
    !matchMedia("(display-mode: standalone)").matches;
}

export async function askToKeep() {
  if (asked) return;
  asked = true;
  const granted = await navigator.storage?.persist?.().catch(() => false);
  if (granted || !erasesAfterAWeek() || lasting.read("told-of-erasing")) return;
  lasting.write("told-of-erasing", true);
  notify(
    "keeping",
    FIRST_PAGE.board
      ? "This browser erases a site’s characters and boards after a week without a visit. To keep " +
        "yours, Export them after play, or add the site to your Home Screen and Import them there."
      : "This browser erases a site’s characters after a week without a visit. To keep yours, " +
        "Export them after play, or add the site to your Home Screen and Import them there.",
  );
}
