// The New deal dialog, and the requests that put another game on the table.
import { all, one } from "../dom.js";
import { dialogNamed, openDialog } from "./dialogs.js";

/** @param {Board} board @param {import("./routes.js").Routes} routes */
export function createDealer(board, routes) {
  const form = /** @type {HTMLFormElement} */ (one(dialogNamed("new"), "form"));

  const choices = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

  /** Whether leaving the game now would lose it. */
  function isUnderWay() {
    const { dataset } = board.confirmed();
    return (
      dataset.status === "playing" && ("started" in dataset || board.waiting().some(({ action }) => action === "move"))
    );
  }

  /** @param {string} url @param {Record<string, string>} [fields] */
  function deal(url, fields) {
    if (board.waiting().some(({ action }) => action === "deal")) return; // A double click deals once.
    // The server turns it back if another tab has made moves that the player was not asked about.
    const asShown = { leaving: board.confirmed().dataset.game ?? "", untouched: isUnderWay() ? "" : "1" };
    board.ask({ action: "deal", url, fields: { ...fields, ...asShown } });
  }

  /** Shows only the scorings that the chosen rule offers, and the notes on what is chosen. */
  function fitChoices() {
    const offered = one(form, "[name=rule]:checked").dataset.scorings?.split(" ") ?? [];
    const scorings = /** @type {HTMLInputElement[]} */ (all(form, "[name=scoring]"));
    for (const input of scorings) {
      input.disabled = /** @type {HTMLElement} */ (input.parentElement).hidden = !offered.includes(input.value);
    }
    const usable = scorings.filter((input) => !input.disabled);
    if (!usable.some((input) => input.checked)) usable[0].checked = true;

    one(form, "[name=grade]").toggleAttribute("disabled", choices().kind !== "winnable");
    const { scoring, kind, grade } = choices();
    for (const part of all(form, "[data-for]"))
      part.hidden = ![scoring, kind, grade && "graded"].includes(part.dataset.for ?? "");
  }

  /** The last choices that were dealt with; until then the server knows them. @type {Record<string, string>} */
  let dealtWith = {};

  function chooseDeal() {
    fitChoices();
    openDialog("new");
  }

  const dealAgain = () => deal(routes.newGame, dealtWith);
  const restart = () => deal(routes.restart(board.confirmed()));

  // Also while the dialog is open, as another tab may start the game meanwhile.
  const leaving = one(form, "#leaving");
  board.watch(() => leaving.toggleAttribute("hidden", !isUnderWay()));

  form.addEventListener("change", fitChoices);
  form.addEventListener("submit", () => {
    dealtWith = choices();
    dealAgain();
  });

  return { chooseDeal, dealAgain, isUnderWay, restart };
}
