// The stock and the waste of a preview. The server lists the cards of theirs that the player has seen.
import { one } from "../dom.js";
import { cardsIn, codeOf, faceOf, pileNamed } from "./markup.js";

/** @param {string} card */
const isSeen = (card) => !card.startsWith("?");

/** A pile's cards, top card last. One that is unseen is "?" and a number. @param {HTMLElement} pile */
function orderOf(pile) {
  const known = pile.dataset.order?.split(" ").filter(Boolean) ?? cardsIn(pile).map(codeOf).filter(Boolean);
  const unseen = Array.from({ length: Number(pile.dataset.count) - known.length }, (_, index) => `?${index}`);
  return [...unseen, ...known];
}

/** @param {Record<string, string>} [data] */
function back(data) {
  const card = document.createElement("div");
  card.className = "card down";
  Object.assign(card.dataset, data);
  return card;
}

/** What a press on the stock would play, if anything. @param {HTMLElement} board */
export function stockMove(board) {
  const { count, why, redeals } = pileNamed(board, "stock").dataset;
  if (count !== "0") return "draw";
  return why || redeals === "0" || pileNamed(board, "waste").dataset.count === "0" ? undefined : "redeal";
}

/** Changes the two piles' orders; `layOutStock` then shows them. @param {HTMLElement} board */
export function turnStock(board) {
  const [stock, waste, move] = [pileNamed(board, "stock"), pileNamed(board, "waste"), stockMove(board)];
  const [inStock, inWaste] = [orderOf(stock), orderOf(waste)];
  if (move === "draw") inWaste.push(...inStock.splice(-drawSize(board)).reverse());
  if (move === "redeal") {
    inStock.push(...inWaste.splice(0).reverse());
    if (stock.dataset.redeals) stock.dataset.redeals = String(Number(stock.dataset.redeals) - 1);
  }
  setOrder(stock, inStock);
  setOrder(waste, inWaste);
}

/** The card's face, if it was the top of the waste. @param {HTMLElement} board @param {string} code */
export function takeFromWaste(board, code) {
  const waste = pileNamed(board, "waste");
  const order = orderOf(waste);
  if (order.pop() !== code) return undefined;
  setOrder(waste, order);
  return faceOf(board, code, "card");
}

/** @param {HTMLElement} board */
export function layOutStock(board) {
  const [stock, waste, size] = [pileNamed(board, "stock"), pileNamed(board, "waste"), drawSize(board)];
  const [inStock, order] = [Number(stock.dataset.count), orderOf(waste)];
  stock.replaceChildren(...[back(), back({ card: "down" })].slice(2 - Math.min(inStock, 2)));

  const upToLastSeen = order.slice(0, order.findLastIndex(isSeen) + 1);
  // Cards whose faces are on their way must not bury the last that came. A fan has room for one.
  const turning = order.slice(upToLastSeen.length).slice(size > 1 ? -1 : -2);
  const seen = upToLastSeen.slice(-size - 1).filter(isSeen);
  const faces = seen.map((code, index) => {
    const isShown = !turning.length && index >= seen.length - size;
    return faceOf(board, code, isShown ? "card" : "under");
  });
  waste.replaceChildren(...faces, ...turning.map((drawn) => back({ drawn })));
}

/** @param {HTMLElement} board */
const drawSize = (board) => Number(one(board, ".piles").dataset.draw);

/** @param {HTMLElement} pile @param {string[]} order */
function setOrder(pile, order) {
  Object.assign(pile.dataset, { order: order.join(" "), count: order.length });
}
