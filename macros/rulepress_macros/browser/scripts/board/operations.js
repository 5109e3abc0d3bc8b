// The one way to change a board. Pinning does not start Python: the order waits until something does.
import { Operations } from "../core/operations.js";
import { askWhenReady } from "../core/runtime.js";
import * as store from "./board-store.js";

export const { inTurn, operate, resume, waiting } = new Operations({
  name: "board",
  action: "change_board",
  waitingKey: "board-waiting:",
  ask: askWhenReady,
  store,
});

resume();
