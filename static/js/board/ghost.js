// Shows a move without making it: pale copies of its cards glide to where they would go.
import { EASE, moveMs } from "./glide.js";
import { cardNamed, cardsIn, copyFace, destination, pileNamed, restingPoint, runFrom } from "./markup.js";

/** @param {HTMLElement} board @param {string} move @returns {[HTMLElement[], HTMLElement]} The cards, and their goal. */
function wayOf(board, move) {
  const [code, place] = move.split(":");
  const card = place && cardNamed(board, code);
  if (card) return [runFrom(card), destination(board, code, place)];
  const [from, to] = move === "draw" ? ["stock", "waste"] : ["waste", "stock"];
  return [place ? [] : cardsIn(pileNamed(board, from)).slice(-1), pileNamed(board, to)];
}

/** Where a pile's next card would lie. @param {HTMLElement} pile */
function nextPlace(pile) {
  const top = cardsIn(pile).at(-1);
  const { x, y } = top ? restingPoint(top) : pile.getBoundingClientRect();
  return { x, y: y + (top ? Number.parseFloat(getComputedStyle(pile).getPropertyValue("--up-step")) : 0) };
}

/**
 * Ends any move that is being shown, and shows this one twice, unless motion is off. A key or a touch ends it too.
 * @param {HTMLElement} board Any element that holds piles. @param {string} [move]
 */
export function showMove(board, move) {
  document.querySelector(".ghost")?.remove();
  if (!move || !moveMs()) return;
  const [cards, pile] = wayOf(board, move);
  if (!cards.length) return;

  const [from, to, width] = [restingPoint(cards[0]), nextPlace(pile), cards[0].offsetWidth];
  const ghost = document.createElement("div");
  const style = getComputedStyle(cards[0]);
  ghost.className = "ghost";
  ghost.ariaHidden = "true";
  for (const name of ["--card-width", "--huge-face", "--fallback-face"])
    ghost.style.setProperty(name, style.getPropertyValue(name));
  for (const card of cards) {
    const copy = ghost.appendChild(copyFace(card, card.dataset.card ?? ""));
    copy.classList.toggle("down", card.matches(".down"));
    copy.style.top = `${card.offsetTop - cards[0].offsetTop}px`;
  }
  document.body.append(ghost);

  const at = (/** @type {Point} */ { x, y }) => `${x + scrollX}px ${y + scrollY}px`;
  const there = { translate: at(to), scale: pile.offsetWidth / width };
  const frames = [
    { translate: at(from), scale: 1, easing: EASE },
    { ...there, opacity: 0.9, offset: 0.7 },
    { ...there, opacity: 0 },
  ];
  const shown = new AbortController();
  const end = () => {
    ghost.remove();
    shown.abort();
  };
  ghost.animate(frames, { duration: 500 + 3 * moveMs(), iterations: 2 }).onfinish = end;
  for (const type of ["pointerdown", "keydown", "resize"])
    addEventListener(type, end, { capture: true, signal: shown.signal });
}
