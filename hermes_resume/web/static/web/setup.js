// A set-up page has one form open at a time, so anything else done there would close it.

let setupHasTypedText = false;

document.addEventListener("input", ({ target }) => {
  if (target.closest(".setup .editor")) setupHasTypedText = true;
});

document.addEventListener("htmx:confirm", (event) => {
  const source = event.detail.elt;
  if (!setupHasTypedText || !source.closest(".setup") || source.closest(".editor")) return;
  if (!confirm("The open form isn't saved. Discard what you typed?")) event.preventDefault();
});

window.addEventListener("beforeunload", (event) => {
  if (setupHasTypedText) event.preventDefault();
});

document.addEventListener("htmx:afterSwap", () => {
  setupHasTypedText = Boolean(document.querySelector(".setup .editor :is(.errorlist, .clashes)"));
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  const editor = target.closest?.(".setup .editor");
  if (editor && key === "Enter" && (ctrlKey || metaKey)) editor.requestSubmit();
  if (editor && key === "Escape" && !setupHasTypedText) editor.querySelector("[data-cancel]")?.click();
});
