// A run's page: whatever is selected opens beside the resume, and lights up what it is tied to.

function mark(picked) {
  for (const marked of document.querySelectorAll(".selected, .lit")) marked.classList.remove("selected", "lit");
  if (!picked) return;
  picked.classList.add("selected");
  const linesOf = (element) => element.dataset.lines?.split(" ") ?? [];
  for (const other of document.querySelectorAll(".pick")) {
    if (linesOf(picked).includes(other.dataset.id) || linesOf(other).includes(picked.dataset.id)) {
      other.classList.add("lit");
    }
  }
}

async function openSubject(picked) {
  await htmx.ajax("GET", picked.href, "#subject");
  mark(picked);
  document.querySelector(".side").scrollTop = 0;
  document.querySelector(".subject")?.focus({ preventScroll: true });
}

function closeSubject() {
  document.querySelector(".selected")?.focus();
  document.getElementById("subject").replaceChildren();
  mark(null);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest(".desk .pick, [data-close]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.matches(".pick")) openSubject(control);
  else closeSubject();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && document.querySelector(".subject")) closeSubject();
});
