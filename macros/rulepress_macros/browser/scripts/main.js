// The page's scripts draw and listen. Every rule, figure and die comes from Python.
import "./figures.js";
import "./number-fields.js";
import { Form } from "./form.js";
import { Lab } from "./lab.js";
import { hasEntries } from "./log.js";
import { followPages } from "./navigation.js";
import { TRAY } from "./notices.js";
import { keepOffline } from "./offline.js";
import { options } from "./options.js";
import { Panel } from "./panel.js";
import { RandomTable } from "./random-table.js";
import { Roster } from "./roster.js";
import { prepare } from "./runtime.js";
import { pageSettings } from "./settings.js";
import { listen } from "./signals.js";
import { TableIndex } from "./table-index.js";

listen("page", () => {
  const { rolls } = pageSettings();
  TRAY.hidden = !(rolls || hasEntries() || options.modifier || TRAY.querySelector("[data-notice]"));
  if (rolls) prepare();
});
followPages();
customElements.define("rp-character", Panel);
customElements.define("rp-form", Form);
customElements.define("rp-lab", Lab);
customElements.define("rp-roster", Roster);
customElements.define("rp-table", RandomTable);
customElements.define("rp-table-index", TableIndex);
keepOffline();
