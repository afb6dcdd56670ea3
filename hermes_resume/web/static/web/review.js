// A run's page: whatever is selected opens beside the resume, lights up what it is tied to, and previews its remark.

const PREVIEW_DELAY_MS = 300;
const keyOf = (element) => `${element.dataset.kind}:${element.dataset.id}`;
// The resume as the server last sent it, while an unsent remark is previewed in its place.
let restingPaper = null;
let previewing = new AbortController();
let previewTimer;
let cameFrom = null;
let focusOnArrival = false;
let formIsAwaited = false;

function showTab(tab) {
  for (const other of tab.parentElement.children) {
    const panel = document.getElementById(other.getAttribute("aria-controls"));
    other.setAttribute("aria-selected", other === tab);
    other.tabIndex = other === tab ? 0 : -1;
    Object.assign(panel, { hidden: other !== tab, role: "tabpanel", tabIndex: 0 });
    panel.setAttribute("aria-labelledby", other.id);
  }
}

function lightUp() {
  const subject = document.querySelector(".subject");
  const selected = subject && keyOf(subject);
  const ties = Object.entries(JSON.parse(document.getElementById("ties").textContent));
  const lit = ties.flatMap(([key, tied]) => (key === selected ? tied : tied.includes(selected) ? [key] : []));
  for (const pick of document.querySelectorAll(".pick[data-kind]")) {
    pick.classList.toggle("selected", keyOf(pick) === selected);
    pick.classList.toggle("lit", lit.includes(keyOf(pick)));
  }
}

// Only the posting's own pane scrolls: the page stays where the reviewer put it.
function revealInPosting() {
  const pane = document.getElementById("asks");
  const ask = pane?.querySelector(".answered:is(.lit, .selected)");
  if (!ask || pane.contains(cameFrom)) return;
  pane.scrollTop += ask.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
}

function openSubject(pick, { form = "", focus = true } = {}) {
  const url = new URL(pick.href);
  if (url.hash) return;
  if (form) url.searchParams.set("open", form);
  if (!pick.closest(".subject")) cameFrom = pick;
  focusOnArrival = focus;
  formIsAwaited = Boolean(form);
  htmx.ajax("GET", url.pathname + url.search, { source: "#subject", target: "#subject" });
}

// A preview replaces the resume, and with it the link that was selected.
function returnFocus() {
  const twin = cameFrom && [...document.querySelectorAll(".shown-resume .pick")].find((pick) => keyOf(pick) === keyOf(cameFrom));
  (cameFrom?.isConnected ? cameFrom : twin)?.focus({ preventScroll: true });
}

function closeSubject() {
  document.getElementById("subject").replaceChildren();
  preview();
  lightUp();
  returnFocus();
}

function showPaper(nodes) {
  const paper = document.getElementById("paper");
  const hadFocus = paper.contains(document.activeElement);
  paper.replaceChildren(...nodes);
  lightUp();
  if (hadFocus) returnFocus();
}

function stopPreviewing() {
  clearTimeout(previewTimer);
  previewing.abort();
  previewing = new AbortController();
}

// Show the resume as the open form would leave it, or as it was if none is open.
async function preview() {
  stopPreviewing();
  const form = document.querySelector(".run-page .actions > details[open] form");
  if (!form) {
    if (restingPaper) showPaper(restingPaper);
    restingPaper = null;
    return;
  }
  const body = new FormData(form);
  body.set("do", "preview");
  body.set("csrfmiddlewaretoken", currentCsrfToken() ?? body.get("csrfmiddlewaretoken"));
  const effect = form.querySelector(".effect");
  const { signal } = previewing;
  try {
    const reply = await fetch(form.action, { method: "POST", body, signal, headers: { "HX-Request": "true" } });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!reply.ok) throw new Error(page.querySelector("[data-error] h1")?.textContent ?? reply.statusText);
    restingPaper ??= [...document.getElementById("paper").childNodes];
    showPaper(page.getElementById("paper").childNodes);
    effect.replaceChildren(...page.querySelector(".effect").childNodes);
    (effect.querySelector(".notice") ?? effect.querySelector(".against-the-fact + .muted"))?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!signal.aborted) effect.textContent = `No preview. ${error.message}.`;
  }
}

function arrive(subject) {
  document.getElementById("said").replaceChildren();
  subject.querySelectorAll("form").forEach(restoreTyped);
  for (const control of subject.querySelectorAll("[data-needs-script]")) control.hidden = false;
  lightUp();
  revealInPosting();
  subject.parentElement.scrollTop = 0;
  // On a phone the panel covers the lower part of the page.
  cameFrom?.scrollIntoView({ block: "nearest" });
  // An open form is previewed when its `toggle` event fires.
  if (subject.querySelector(".actions > details[open]")) stopPreviewing();
  else preview();
  if (!focusOnArrival) return;
  const field = subject.querySelector("details[open] :is(textarea, select, input:not([type=hidden], [type=radio]), :checked, .primary)");
  (field ?? subject).focus({ preventScroll: !field });
}

htmx.onLoad((root) => {
  if (!root.querySelector(".run-page")) return;
  stopPreviewing();
  restingPaper = null;
  for (const control of root.querySelectorAll("[data-needs-script]")) control.hidden = false;
  const wasOpen = document.getElementById(sessionStorage.getItem("panel"));
  sessionStorage.removeItem("panel");
  const panel = root.querySelector(".panel:has(.errorlist, [data-just-changed])") ?? wasOpen;
  showTab(root.querySelector(panel ? `[aria-controls="${panel.id}"]` : ".run-page [role=tab]"));
  lightUp();
  const edited = sessionStorage.getItem("edited");
  sessionStorage.removeItem("edited");
  [...root.querySelectorAll(".shown-resume .pick")].find((pick) => keyOf(pick) === edited)?.focus();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "subject" || !target.firstElementChild) return;
  if (!target.querySelector("[data-remaking]")) return arrive(target.firstElementChild);
  // The preview stays until the new resume arrives, which opens at the same place.
  stopPreviewing();
  sessionStorage.setItem("panel", document.querySelector(".run-page .panel:not([hidden])").id);
  if (cameFrom) sessionStorage.setItem("edited", keyOf(cameFrom));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 422) focusOnArrival = true;
  // htmx adds the new forms before it removes the old, and a browser shuts one that joins a group with another open.
  if (!detail.shouldSwap || !detail.target.matches("#subject, :has(#subject)")) return;
  for (const old of detail.target.querySelectorAll("details[name]")) old.removeAttribute("name");
});

// A remark was gathered, removed or sent, and the server has redrawn the resume.
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "paper") return;
  stopPreviewing();
  restingPaper = null;
  document.getElementById("alerts").replaceChildren();
  setTimeout(() => {
    lightUp();
    preview();
    if (document.activeElement === document.body) returnFocus();
  });
});

document.addEventListener("input", ({ target }) => {
  if (!target.closest(".subject form")) return;
  stopPreviewing();
  previewTimer = setTimeout(preview, PREVIEW_DELAY_MS);
});

// The neighbour is what moves, so that the button keeps the focus.
document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-move]")?.closest("li");
  if (!row) return;
  if (target.dataset.move === "up") row.after(row.previousElementSibling ?? "");
  else row.before(row.nextElementSibling ?? "");
  row.dispatchEvent(new Event("input", { bubbles: true }));
});

// A line has no line breaks, so Enter is free to save it.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".page-edit textarea")) return;
  event.preventDefault();
  event.target.form.querySelector(".primary").click();
});

document.addEventListener("toggle", ({ target }) => target.matches(".actions > details") && preview(), true);

document.addEventListener("click", (event) => {
  const control = event.target.closest(".run-page :is(.pick, [data-close], [role=tab])");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.matches(".pick")) openSubject(control);
  else if (control.matches("[role=tab]")) showTab(control);
  else closeSubject();
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && document.querySelector(".subject") && !target.closest("dialog")) closeSubject();
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (!step || !target.matches(".run-page [role=tab]")) return;
  const tabs = [...target.parentElement.children];
  const next = tabs.at((tabs.indexOf(target) + step) % tabs.length);
  showTab(next);
  next.focus();
});
