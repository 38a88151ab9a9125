// Decides whether a key press is a shortcut.

/**
 * The key in lower case, or "" if it is meant for something else.
 * @param {KeyboardEvent} event @param {HTMLElement} board @param {boolean} worksAnywhere Also with the focus off the board.
 */
export function shortcutOf(event, board, worksAnywhere) {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return "";
  // Speech input can type characters by accident. Enter, Space, Escape and the arrows still play every move.
  const areOff = document.documentElement.dataset.shortcuts === "no";
  if (areOff && /^\S$/u.test(event.key)) return "";
  const isOnBoard = event.target instanceof Element && board.contains(event.target);
  return isOnBoard || (worksAnywhere && !areOff) ? event.key.toLowerCase() : "";
}
