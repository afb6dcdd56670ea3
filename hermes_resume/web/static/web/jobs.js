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
