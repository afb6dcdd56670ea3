// The jobs list: one box ticks them all, and shows whether all, some or none are ticked.

htmx.onLoad(() => document.querySelector("label:has(#tick-all)")?.removeAttribute("hidden"));

document.addEventListener("change", ({ target }) => {
  const all = document.getElementById("tick-all");
  if (!all?.form.contains(target)) return;
  const boxes = [...all.form.querySelectorAll("input[name=job]")];
  if (target === all) for (const box of boxes) box.checked = all.checked;
  const ticked = boxes.filter((box) => box.checked).length;
  all.checked = ticked === boxes.length;
  all.indeterminate = ticked > 0 && !all.checked;
});

// Fills in the form for a new job with what the bookmarklet put in the address's fragment.

// A redirect keeps the fragment, so it may arrive at the sign-in page. The tab's storage holds it until the form shows.
function holdCapturedPage() {
  if (!location.hash.startsWith("#posting=")) return;
  sessionStorage.setItem("capturedPage", location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

function fillInCapturedPage() {
  const notice = document.getElementById("captured-page");
  if (!notice) return;
  const captured = sessionStorage.getItem("capturedPage") ?? history.state?.capturedPage;
  if (!captured) return;
  // Kept with this page's history entry alone, it outlasts a reload but doesn't fill in the next job's form.
  history.replaceState({ capturedPage: captured }, "");
  sessionStorage.removeItem("capturedPage");
  const page = new URLSearchParams(captured);
  const { job_description: text, source_url: link } = notice.closest("form").elements;
  text.value = page.get("posting");
  text.setSelectionRange(0, 0);
  link.value = page.get("link") ?? "";
  notice.hidden = false;
}

holdCapturedPage();
fillInCapturedPage();

document.addEventListener("click", (event) => {
  if (!event.target.closest("#bookmarklet")) return;
  event.preventDefault();
  showText("Drag this button to your bookmarks bar, then click it there while you look at a job.");
});
