// A deal's page. A button with data-copies="id" copies that field. The clipboard needs HTTPS, so over
// plain HTTP the text is only selected, ready for the player's own Copy.
import { all, one } from "../dom.js";

const SHOWN_FOR_MS = 2500;

for (const button of all(document, "[data-copies]")) {
  const field = /** @type {HTMLInputElement} */ (one(document, `#${button.dataset.copies}`));
  const label = button.textContent;
  button.hidden = false;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
    setTimeout(() => button.replaceChildren(label ?? ""), SHOWN_FOR_MS);
  });
}
