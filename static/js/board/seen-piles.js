// The piles that a board has shown along the game's line, so that Undo and Redo need not wait.
import { one } from "../dom.js";

const KEEP_THE_LINE = ["undo", "redo", "rewind", "hint", "next", "pause", "resume"];

/** @param {HTMLElement} first */
export function createSeenPiles(first) {
  /** By the number of moves made. @type {HTMLElement[]} */
  const seen = [];

  /**
   * @param {HTMLElement} board @param {HTMLElement} before
   * @param {Gesture[]} [played] What led from one to the other, if that is known.
   */
  function remember(board, before, played) {
    const actions = played?.map(({ action }) => action) ?? [];
    const branches = actions.some((action) => !KEEP_THE_LINE.includes(action));
    if (!played || (branches && (actions.includes("undo") || actions.includes("rewind")))) seen.length = 0;
    else if (branches) seen.splice(Number(before.dataset.moves) + 1);
    if (board.dataset.moves) seen[Number(board.dataset.moves)] = one(board, ".piles");
  }

  remember(first, first);
  return { remember, recall: (/** @type {number} */ moves) => seen[moves] };
}
