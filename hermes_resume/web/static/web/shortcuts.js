// Single keys on a run's page. A key that isn't listed here presses the control that has it as `data-key`.

const LINE_FORMS = { o: "arrange", c: "correct", w: "reword", u: "replace", p: "prefer", x: "hide" };
const shortcutsAreOn = () => localStorage.getItem("shortcuts") !== "off";
const showShortcutHints = () => document.documentElement.classList.toggle("no-shortcuts", !shortcutsAreOn());

// The focus moves at once and the selection only when the server answers, so the focus counts first.
function currentAmong(picks) {
  return picks.find((pick) => pick === document.activeElement) ?? picks.find((pick) => pick.matches(".selected"));
}

function move(selector, step) {
  const picks = [...document.querySelectorAll(selector)];
  const position = picks.indexOf(currentAmong(picks));
  const next = picks.at(position < 0 ? Math.min(step, 0) : (position + step) % picks.length);
  if (!next) return;
  next.focus();
  openSubject(next, { focus: false });
}

function remarkOnLine(form) {
  const line = currentAmong([...document.querySelectorAll(".pick:is([data-kind=line], [data-kind=runner-up])")]);
  if (line) openSubject(line, { form });
}

function edit() {
  const text = currentAmong([...document.querySelectorAll(".shown-resume .pick:not([data-kind=skill])")]);
  if (text) openSubject(text, { form: "edit" });
}

function nextToAnswer() {
  if (!document.querySelector("ol.asks")) return;
  showTab(document.getElementById("tab-asks"));
  move("#asks .answered:is(.likely, .open, .gap)", 1);
}

function actionFor(key) {
  if (key === "j" || key === "k") return () => move(".shown-resume .pick:not([data-kind=skill])", key === "j" ? 1 : -1);
  if (key === "e") return edit;
  if (key === "g") return nextToAnswer;
  if (key in LINE_FORMS) return () => remarkOnLine(LINE_FORMS[key]);
  if (key === "r") {
    return () => {
      showTab(document.getElementById("tab-remarks"));
      document.querySelector("#rating textarea").focus();
    };
  }
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return control && (() => control.click());
}

document.addEventListener("keydown", (event) => {
  // A quick typist starts before the form that they asked for has arrived.
  const isTyping = event.target.closest("input, textarea, select, dialog") || (formIsAwaited && document.querySelector("#subject.htmx-request"));
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  // A key that is held down must not accept one resume after another.
  const isHeld = event.repeat && !"jk".includes(event.key);
  if (isTyping || isChord || isHeld || !document.querySelector(".run-page") || !shortcutsAreOn()) return;
  const action = actionFor(event.key);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest('[data-key="?"]')) return;
  document.getElementById("shortcuts-on").checked = shortcutsAreOn();
  document.getElementById("shortcuts").showModal();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "shortcuts-on") return;
  localStorage.setItem("shortcuts", target.checked ? "on" : "off");
  showShortcutHints();
});

showShortcutHints();
