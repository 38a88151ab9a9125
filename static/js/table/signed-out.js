// When the session has ended, other pages go straight to the sign-in form. The table asks first.
import { dialogNamed, openDialog } from "./dialogs.js";

/** @param {{forget(): void}[]} stores What the browser keeps of the player's game. */
export function offerSignIn(stores) {
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = /** @type {CustomEvent} */ (event).detail;
    if (xhr.status !== 404 || !xhr.getResponseHeader("HX-Redirect")) return;
    event.preventDefault();
    for (const store of stores) store.forget();
    if (!dialogNamed("signed-out").open) openDialog("signed-out");
  });
}
