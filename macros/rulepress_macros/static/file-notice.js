// Not a module, because its job is to speak when the modules could not run.
addEventListener("load", () => {
  const tray = document.querySelector(".rp-tray");
  if (customElements.get("rp-form") || !(tray instanceof HTMLElement)) return;
  if (!document.querySelector("[data-roll], .rp-control")) return;
  const cause = location.protocol === "file:"
    ? "the page was opened as a file (file://). Put the site on a web server, or run “rulepress serve”."
    : "its scripts are missing, blocked or not served as JavaScript.";
  const message = Object.assign(document.createElement("p"), {
    role: "alert",
    textContent: `The roller could not start: ${cause}`,
  });
  const retry = Object.assign(document.createElement("button"), {
    className: "rp-button",
    textContent: "Retry",
  });
  retry.addEventListener("click", () => location.reload());
  const row = Object.assign(document.createElement("div"), { className: "rp-row rp-notices" });
  row.append(message, retry);
  tray.replaceChildren(row);
  tray.hidden = false;
});
