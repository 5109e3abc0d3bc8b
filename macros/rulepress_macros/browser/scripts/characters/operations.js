// The one way to change a character.
import { Operations } from "../core/operations.js";
import { ask } from "../core/runtime.js";
import * as store from "./character-store.js";

export const { inTurn, operate, resume, unlessFinished, waiting } = new Operations({
  name: "character",
  action: "change",
  waitingKey: "waiting:",
  ask,
  store,
});
