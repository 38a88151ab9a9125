// The piles that a board has shown along the game's line, so that Undo and Redo need not wait.
import { one } from "../dom.js";
import { listed } from "./markup.js";

export function createSeenPiles() {
  /** By the number of moves made. @type {Map<number, HTMLElement>} */
  const seen = new Map();

  /** @param {HTMLElement} board @param {boolean} isSameLine False where it may have come by other moves. */
  function remember(board, isSameLine) {
    const moves = Number(board.dataset.moves);
    if (!isSameLine) seen.clear();
    if (!listed(board, "actions").includes("redo"))
      for (const later of seen.keys()) if (later > moves) seen.delete(later);
    seen.set(moves, one(board, ".piles"));
  }

  /** Puts those piles on a board, if they were seen. @param {HTMLElement} board @param {number} moves */
  function recall(board, moves) {
    const piles = seen.get(moves);
    if (piles) one(board, ".piles").replaceWith(piles.cloneNode(true));
  }

  return { remember, recall };
}
