// Reads the steps of the line that the page holds. game/views/stepping.py writes them.
import { one } from "../dom.js";

/** @typedef {{texts: string[], layouts: number[][], steps: [number, number, number, number, boolean][]}} WholeLine */
/** @typedef {ReturnType<ReturnType<typeof readLine>["stepAfter"]>} Step */

export function readLine() {
  /** @type {WholeLine} */
  const { texts, layouts, steps } = JSON.parse(one(document, "#whole-line").textContent ?? "");

  /** @param {number} moves */
  function stepAfter(moves) {
    const [layout, spoken, score, writtenScore, canPlayOn] = steps[moves];
    const piles = layouts[layout].map((pile) => texts[pile]).join("");
    return { moves, piles, spoken: texts[spoken], score, writtenScore: texts[writtenScore], canPlayOn };
  }

  return { last: steps.length - 1, stepAfter };
}
