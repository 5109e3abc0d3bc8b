// The board's page. Each part is an element of its own, which draws itself at the signal "board".
import "./page/page.js";
import "./counters/counters.js";
import "./sharing/sharing.js";
import "./fight/fight.js";
import "./printing/printing.js";
