// What every page needs. Pages work without it: it only keeps typed text safe when a request fails.

function showAlert(...content) {
  const dismiss = Object.assign(document.createElement("button"), { className: "button small", textContent: "Dismiss" });
  const alerts = document.getElementById("alerts");
  dismiss.addEventListener("click", () => alerts.replaceChildren());
  alerts.replaceChildren(...content, dismiss);
}

function showText(text) {
  showAlert(Object.assign(document.createElement("p"), { textContent: text }));
}

// Sending every form through htmx means that a failure leaves the page, and what was typed, in place.
htmx.onLoad((root) => {
  for (const form of root.querySelectorAll("form[method=post]:not([hx-post], [hx-boost])")) {
    form.setAttribute("hx-boost", "true");
    form.setAttribute("hx-sync", "this:drop");
    htmx.process(form);
  }
});

// Signing in again in another tab changes the token, and the cookie has the current one.
const currentCsrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = currentCsrfToken();
  if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
});

document.addEventListener("htmx:responseError", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const message = page.querySelector("[data-error]");
  if (message) showAlert(message);
  // The web server or a proxy refused it before the app could, and trying again wouldn't help.
  else if (detail.xhr.status === 413) showText("That is too large to upload. Choose a smaller file.");
  else showText(`The server answered ${detail.xhr.status}. Nothing that you typed is lost: try again.`);
});

document.addEventListener("htmx:sendError", () => {
  showText("The server can't be reached. Nothing that you typed is lost: try again.");
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
});

// htmx polls on while the next page loads, and each answer would start that load again, so a slow one never ended.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("[hx-trigger^=every]")) return;
  if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) {
    elt.addEventListener("htmx:beforeRequest", (event) => event.preventDefault());
  }
});

// A browser offers the clipboard only over HTTPS or on this machine. Elsewhere the text is left selected.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: now copy it";
  }
});
