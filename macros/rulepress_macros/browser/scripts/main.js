// The page's scripts draw and listen. Every rule, figure and die comes from Python.
// A feature that only some pages have is fetched with import(), and starts itself.
import "./characters/figures.js";
import "./characters/moves.js";
import "./core/any-dice.js";
import "./core/number-fields.js";
import { Form } from "./core/form.js";
import { Lab } from "./lab/lab.js";
import { hasEntries } from "./log/log.js";
import { followPages } from "./theme/navigation.js";
import { TRAY } from "./core/notices.js";
import { keepOffline } from "./theme/offline.js";
import { options } from "./core/options.js";
import { Panel } from "./characters/panel.js";
import { RandomTable } from "./tables/random-table.js";
import { Roster } from "./characters/roster.js";
import { prepare } from "./core/runtime.js";
import { FIRST_PAGE, pageSettings } from "./core/settings.js";
import { listen } from "./core/signals.js";
import { TableIndex } from "./tables/table-index.js";

listen("page", () => {
  const { rolls, trayEverywhere } = pageSettings();
  const inUse = hasEntries() || options.modifier || TRAY.querySelector("[data-notice]");
  TRAY.hidden = !(trayEverywhere || rolls || inUse);
  if (rolls) prepare();
  if (document.querySelector("rp-list")) import("./reference/list/list.js");
  if (document.querySelector("rp-board")) import("./board/board.js");
});
followPages();
customElements.define("rp-character", Panel);
customElements.define("rp-form", Form);
customElements.define("rp-lab", Lab);
customElements.define("rp-roster", Roster);
customElements.define("rp-table", RandomTable);
customElements.define("rp-table-index", TableIndex);
if (FIRST_PAGE.board) import("./board/pinning/pinning.js");
if (FIRST_PAGE.previews) import("./reference/previews.js");
keepOffline();
