export * from "./character-store.js";
