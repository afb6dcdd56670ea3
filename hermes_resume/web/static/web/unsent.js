// What is typed on a run's page outlasts selecting something else, and the page asks before it is lost by leaving.

// Both are by a form's address. A mere choice of options is kept, but isn't worth a question.
const typedValues = new Map();
const formsWithText = new Set();

function restoreTyped(form) {
  const values = typedValues.get(form.action);
  if (!values) return;
  for (const field of form.querySelectorAll("textarea, select, input:not([type=hidden])")) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = values.getAll(field.name).includes(field.value);
    else field.value = values.get(field.name) ?? field.value;
  }
}

function holdsNewText(form) {
  // A form that was refused comes back with what was typed as its defaults.
  const wasRefused = form.querySelector(".errorlist");
  const texts = [...form.elements].filter(({ type }) => type === "text" || type === "textarea");
  return texts.some(({ value, defaultValue }) => value.trim() && (wasRefused || value !== defaultValue));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest(".run-page form");
  if (!form) return;
  typedValues.set(form.action, new FormData(form));
  if (holdsNewText(form)) formsWithText.add(form.action);
  else formsWithText.delete(form.action);
});

// This comes before htmx follows a redirect, so a remark that was sent asks nothing on the way out.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt: form, xhr } }) => {
  if (xhr.status !== 200) return;
  typedValues.delete(form.action);
  formsWithText.delete(form.action);
});

window.addEventListener("beforeunload", (event) => {
  if (formsWithText.size) event.preventDefault();
});

// A boosted form, such as Accept or Rerun, replaces the page without unloading it.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.detail.elt;
  const losesText = form.matches("[hx-boost=true]") && [...formsWithText].some((address) => address !== form.action);
  if (losesText && !confirm("Something that you typed here isn't sent or in your review. Discard it?")) {
    event.preventDefault();
  }
});

// So does the resume that a saved change makes. Loading it the slow way lets the browser ask first.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asking = detail.requestConfig.elt;
  if (!detail.shouldSwap || !asking.matches("[data-remaking]") || !formsWithText.size) return;
  detail.shouldSwap = false;
  asking.addEventListener("htmx:beforeRequest", (event) => event.preventDefault());
  location.assign(detail.xhr.responseURL);
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== document.body) return;
  typedValues.clear();
  formsWithText.clear();
});

// Accepting, sending back and "next" all leave this job, and a review that is left behind is easily forgotten.
document.addEventListener("click", (event) => {
  const leaves = event.target.closest("[data-key=a], [data-key=b], [data-key=n]");
  if (leaves && document.querySelector(".unsent-review") && !confirm("Your review isn't sent yet. Go on, and keep it for later?")) {
    event.preventDefault();
  }
});
