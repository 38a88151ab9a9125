// Shows gestures on a copy of the board before the server has answered. It carries cards from pile to pile,
// and looks up what fits where in the server's list. What they uncover, and whether they stay, is for the reply.
import { all, one } from "../dom.js";
import { cardNamed, cardsIn, codeOf, destination, listed, pileNamed, placeOf, placesFor, runFrom } from "./markup.js";
import { layOutStock, stockMove, takeFromWaste, turnStock } from "./stock.js";

const ANYWHERE = ["f", "t1", "t2", "t3", "t4", "t5", "t6", "t7"];
const UNFORESEEABLE = ["rewind", "playout", "finish", "safe", "deal"];

/** The listed move that a gesture means on this board, if any. @param {HTMLElement} board @param {Gesture} gesture */
export function moveFor(board, { card, places }) {
  if (!card) return listed(board, "legal").find((move) => !move.includes(":"));
  const legal = placesFor(board, card);
  const place = (places ?? legal).find((wanted) => legal.includes(wanted));
  return place && `${card}:${place}`;
}

/**
 * What a move means on the board that the player sees, or nothing if it is sure to be refused.
 * @param {HTMLElement} board @param {Gesture} gesture @param {boolean} isSure Whether all that waits is shown.
 * @returns {Partial<Gesture> | undefined}
 */
export function meaningOf(board, gesture, isSure) {
  const { card, places } = gesture;
  if (!card) {
    const move = stockMove(board);
    if (isSure && !move && pileNamed(board, "stock").dataset.why) return undefined;
    return { moves: isSure && move ? [move] : ["redeal", "draw"], isShown: !!move };
  }
  const takesBack = !!cardNamed(board, card)?.matches("[data-pile^=f] > *");
  const move = moveFor(board, gesture);
  if (move) return { moves: [move], takesBack, isShown: true };
  const isKnown = isSure && "fits" in one(board, ".piles").dataset;
  const open = (places ?? ANYWHERE).filter((place) => !isKnown || !endOf(destination(board, card, place)));
  if (!open.length) return undefined;
  return { moves: open.map((place) => `${card}:${place}`), takesBack, isShown: places?.[0] === open[0] };
}

/** A pile as `data-fits` names it, unless its top card has yet to turn. @param {HTMLElement} pile */
function endOf(pile) {
  const top = cardsIn(pile).at(-1);
  return top && !codeOf(top) ? "" : placeOf(pile)[0] + codeOf(top);
}

/** Brings `data-legal` up to date with the preview, keeping the server's order. @param {HTMLElement} board */
function relist(board) {
  const fits = new Set(one(board, ".piles").dataset.fits?.split(" "));
  if (!fits.size) return;
  const columns = all(board, ".column").map((pile) => [placeOf(pile), endOf(pile)]);
  const moves = all(board, ".column > .card, .pile > :last-child").flatMap((card) => {
    const code = codeOf(card);
    if (!code) return [];
    const home = card.nextElementSibling ? [] : [["f", endOf(destination(board, code, "f"))]];
    return [...home, ...columns].filter(([, end]) => fits.has(`${code}:${end}`)).map(([place]) => `${code}:${place}`);
  });
  const kept = listed(board, "legal").filter((move) => moves.includes(move));
  board.dataset.legal = [...new Set([...kept, ...moves, stockMove(board) ?? ""])].join(" ").trim();
}

/** @param {HTMLElement} board @param {Gesture} gesture */
function carry(board, { card: code, moves = [], takesBack }) {
  if (!code) return turnStock(board);
  const card = takeFromWaste(board, code) ?? cardNamed(board, code);
  if (!card || card.matches("[data-pile=waste] > *") || (!takesBack && card.matches("[data-pile^=f] > *"))) return;
  destination(board, code, moves[0].slice(3)).append(...(card.matches(".column > *") ? runFrom(card) : [card]));
}

/**
 * Returns whether it could show all that the gestures will do.
 * @param {HTMLElement} board @param {Gesture[]} gestures
 * @param {(moves: number) => Node | undefined} recall The piles that were seen after that many moves.
 */
export function preview(board, gestures, recall) {
  const mayStepBack = gestures.some(({ action }) => action === "undo" || action === "redo");
  /** The piles of this preview, by the number of moves made. @type {Node[]} */
  const passed = [];
  let moves = Number(board.dataset.moves ?? 0);
  let knownUpTo = Number.POSITIVE_INFINITY; // Past a move that is still unanswered, the line is new.
  let [isSure, hasMoved] = [true, false];

  for (const gesture of gestures) {
    const { action, quiet, isShown, isAdrift } = gesture;
    if (action === "pause" && !quiet) board.dataset.paused = "";
    if (action === "resume" || action === "move") delete board.dataset.paused;
    const step = { move: 1, undo: -1, redo: 1 }[action];
    if (UNFORESEEABLE.includes(action) || (step && isAdrift)) isSure = false;
    if (!step || isAdrift || (action === "move" && !isShown)) continue;

    hasMoved = true;
    delete board.dataset.hint;
    if (mayStepBack) passed[moves] = one(board, ".piles").cloneNode(true);
    if (action === "move") {
      knownUpTo = Math.min(knownUpTo, moves);
      passed.splice(++moves);
      carry(board, gesture);
    } else {
      moves = Math.max(moves + step, 0);
      const piles = isSure && (passed[moves] ?? (moves <= knownUpTo && recall(moves)));
      if (piles) one(board, ".piles").replaceWith(piles.cloneNode(true));
      else isSure = false;
    }
  }
  if (hasMoved) {
    layOutStock(board);
    relist(board);
  }
  return isSure;
}
