// Shows each setting on the page as soon as it is chosen. htmx saves the form.

export function previewSettings() {
  const page = document.documentElement;

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.closest("#settings-form")) return;
    const switched = target.checked ? "yes" : "no";
    page.setAttribute(`data-${target.name.replace("_", "-")}`, target.type === "checkbox" ? switched : target.value);
  });

  document.addEventListener("htmx:afterRequest", (event) => {
    const note = event.target instanceof Element && event.target.closest("#settings-form")?.querySelector(".saved");
    const { successful } = /** @type {CustomEvent} */ (event).detail;
    if (note) note.textContent = successful ? "Saved." : "That could not be saved. Check your connection.";
  });

  // The large cards' own address shows them whatever is stored, and the form must agree with the page.
  document.addEventListener("htmx:load", (event) => {
    const selector = `#settings-form [name=cards][value=${page.dataset.cards}]`;
    const shown = event.target instanceof Element && event.target.querySelector(selector);
    if (shown instanceof HTMLInputElement) shown.checked = true;
  });
}
