// Puts one step on the page: its cards, its words, the winning move and Play on.
import { glideFrom, land, snapshot } from "../board/glide.js";
import { hintedParts } from "../board/markup.js";
import { createMorph } from "../board/morph.js";
import { all, one } from "../dom.js";

/** @typedef {import("./line.js").Step} Step */

/** Steps this close together come from a held key or the slider. A glide would only trail behind them. */
const HURRIED_MS = 120;

/** The analysis names a step, and a move that wins from it. @param {HTMLElement} board */
export function showWinningMove(board) {
  const note = one(document, "#winning-note");
  const move = note.dataset.after === board.dataset.moves && note.dataset.move;
  note.hidden = !move;
  if (move) board.dataset.hint = move;
  else delete board.dataset.hint;
  for (const lit of all(board, ".hinted")) lit.classList.remove("hinted");
  for (const part of hintedParts(board)) part.classList.add("hinted");
  document.querySelector("#play-on button")?.classList.toggle("primary", !!move);
}

/** @param {Step} step */
function offerPlayOn({ moves, canPlayOn }) {
  const form = document.getElementById("play-on");
  if (!form) return;
  form.hidden = !canPlayOn;
  one(form, "[name=move]").setAttribute("value", `${moves}`);
  one(form, ".from").textContent = moves ? `move ${moves}` : "the deal";
}

/** @param {HTMLElement} board @param {HTMLInputElement} slider */
export function createShow(board, slider) {
  const felt = one(board, ".felt");
  const morph = createMorph(felt);
  let shownAt = Number.NEGATIVE_INFINITY;

  /** @param {Step} step */
  return (step) => {
    const before = performance.now() - shownAt > HURRIED_MS && snapshot(board);
    if (!before) all(board, ".flying").forEach(land);
    const next = /** @type {HTMLElement} */ (felt.cloneNode(true));
    one(next, ".piles").innerHTML = step.piles;
    morph(next);
    Object.assign(board.dataset, { moves: step.moves, score: step.score });
    one(board, "#step-moves").textContent = `${step.moves}`;
    one(board, "#step-score").textContent = step.writtenScore;
    one(document, "#step-words").textContent = step.spoken;
    slider.valueAsNumber = step.moves;
    slider.setAttribute("aria-valuetext", `Move ${step.moves}: ${step.spoken}`);
    offerPlayOn(step);
    showWinningMove(board);
    if (before) glideFrom(before, board);
    shownAt = performance.now();
  };
}
