// Shows a gesture on a copy of the board before the server has answered. It only carries cards
// from pile to pile: what they uncover, and whether they may stay, is for the reply to say.
import { one } from "../dom.js";
import { cardNamed, cardsIn, destination, listed, pileNamed, placesFor, runFrom } from "./markup.js";

/** The listed move that a gesture means on this board, if any. @param {HTMLElement} board @param {Gesture} gesture */
export function moveFor(board, { card, places }) {
  if (!card) return listed(board, "legal").find((move) => !move.includes(":"));
  const legal = placesFor(board, card);
  const place = (places ?? legal).find((wanted) => legal.includes(wanted));
  return place && `${card}:${place}`;
}

function back() {
  const card = document.createElement("div");
  card.className = "card down";
  return card;
}

/** @param {HTMLElement} board @param {Gesture} gesture */
function turnStock(board, gesture) {
  const [stock, waste] = [pileNamed(board, "stock"), pileNamed(board, "waste")];
  const [inStock, inWaste] = [Number(stock.dataset.count), Number(waste.dataset.count)];
  if (!inStock && stock.dataset.why) return;
  const drawn = inStock ? Math.min(inStock, Number(one(board, ".piles").dataset.draw)) : -inWaste;
  stock.dataset.count = String(inStock - drawn);
  waste.dataset.count = String(inWaste + drawn);
  if (drawn < 0) {
    waste.replaceChildren();
    stock.append(back());
  } else if (drawn === inStock) {
    stock.replaceChildren();
  }
  for (let index = 0; index < drawn; index++) {
    waste.appendChild(back()).dataset.drawn = `${gesture.id}.${index}`;
  }
}

/** @param {HTMLElement} board @param {Gesture} gesture */
function previewOne(board, gesture) {
  if (gesture.action === "pause" && !gesture.quiet) board.dataset.paused = "";
  if (gesture.action === "resume" || gesture.action === "move") delete board.dataset.paused;
  if (gesture.action !== "move") return;
  delete board.dataset.hint;
  if (!gesture.card) return turnStock(board, gesture);

  const card = cardNamed(board, gesture.card);
  const place = moveFor(board, gesture)?.slice(3) ?? gesture.places?.[0];
  if (!card || !place) return;
  const [pile, waste] = [destination(board, gesture.card, place), pileNamed(board, "waste")];
  const fromWaste = cardsIn(waste).includes(card);
  if (fromWaste) waste.dataset.count = String(Number(waste.dataset.count) - 1);
  pile.append(...(card.matches(".column > *") ? runFrom(card) : [card]));
}

/**
 * @param {HTMLElement} board @param {Gesture[]} gestures
 * @param {(board: HTMLElement, moves: number) => void} recall Puts back piles that were seen before.
 */
export function preview(board, gestures, recall) {
  let moves = Number(board.dataset.moves);
  let knownUpTo = Number.POSITIVE_INFINITY; // Past a move that is still unanswered, the line is new.
  for (const gesture of gestures) {
    if (gesture.action === "move") knownUpTo = Math.min(knownUpTo, moves++);
    const step = { undo: -1, redo: 1 }[gesture.action];
    moves = Math.max(moves + (step ?? 0), 0);
    if (step && moves <= knownUpTo) recall(board, moves);
    previewOne(board, gesture);
  }
}
