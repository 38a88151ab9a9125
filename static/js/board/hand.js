// What the player has picked up, and where it may go. Pointer and keyboard both play through here.
import { all } from "../dom.js";
import { shake } from "./glide.js";
import {
  cardNamed,
  cardsIn,
  codeOf,
  destination,
  layoutOf,
  listed,
  pileNamed,
  pileOf,
  placeOf,
  placesFor,
  runFrom,
  topCard,
} from "./markup.js";

/** @typedef {ReturnType<typeof createHand>} Hand */

/**
 * @param {HTMLElement} board @param {import("./queue.js").Queue} queue
 * @param {Required<Pick<BoardConfig, "announcer" | "isLocked">>} config
 */
export function createHand(board, queue, { announcer: { say, announce }, isLocked }) {
  const { ask, confirmed, render, waiting, whyNot } = queue;
  let picked = "";

  const pickedCard = () => (picked ? cardNamed(board, picked) : undefined);

  /** Whether the board takes moves at all: it may be finished, covered, or playing by itself. */
  function isOpen() {
    const { dataset } = board;
    if ("paused" in dataset || isLocked()) return false;
    return dataset.status ? dataset.status === "playing" : listed(board, "legal").length > 0;
  }

  /** Marks the picked run, the places listed for it, and the hint. */
  function light() {
    for (const lit of all(board, ".selected, .target, .hinted")) lit.classList.remove("selected", "target", "hinted");
    const card = isOpen() ? pickedCard() : undefined;
    if (card) {
      for (const each of runFrom(card)) each.classList.add("selected");
      for (const place of placesFor(board, picked)) destination(board, picked, place).classList.add("target");
      return;
    }
    picked = "";
    const [code, place] = board.dataset.hint?.split(":") ?? [];
    const hinted = place && cardNamed(board, code);
    if (hinted) for (const each of [...runFrom(hinted), destination(board, code, place)]) each.classList.add("hinted");
    else if (code) pileNamed(board, "stock").classList.add("hinted");
  }

  /** @param {HTMLElement} [card] Nothing puts the picked card down. */
  function pick(card) {
    picked = codeOf(card);
    light();
  }

  /** Whether gestures still in the queue may change what is listed for this pile. @param {HTMLElement} pile */
  function isUnsettled(pile) {
    if (waiting().some(({ action }) => ["undo", "redo", "rewind"].includes(action))) return true;
    return layoutOf(pile) !== layoutOf(pileNamed(confirmed(), pile.dataset.pile ?? ""));
  }

  /** Listed for the card, or perhaps about to be. @param {HTMLElement} card @param {string} place */
  function mayGo(card, place) {
    if (place === "stock" || place === "waste" || place === placeOf(pileOf(card))) return false;
    if (placesFor(confirmed(), codeOf(card)).includes(place)) return true;
    return isUnsettled(pileOf(card)) || isUnsettled(destination(board, codeOf(card), place));
  }

  /**
   * Plays a card to the first of the places that takes it, or says why none does.
   * @param {HTMLElement} card @param {string[]} [places] None means its obvious place.
   * @param {() => void} [release] Lets go of the card, if it was dragged.
   */
  function play(card, places, release) {
    const gesture = { action: "move", card: codeOf(card), places: places?.filter((place) => mayGo(card, place)) };
    const isPossible = gesture.places?.length ?? (placesFor(confirmed(), gesture.card).length || waiting().length);
    pick();
    if (isPossible) return ask(gesture, release);
    const aimedAt = places?.filter((place) => /^[tf]/.test(place) && place !== placeOf(pileOf(card)));
    if (!aimedAt || aimedAt.length) say(whyNot({ ...gesture, places: aimedAt }));
    if (release) render({ release });
    else shake(runFrom(card));
  }

  function turnStock() {
    pick();
    ask({ action: "move" });
  }

  /**
   * Picks up from a pile, or puts down on it, without pointing at a card. At most one card of a
   * column fits any other pile, so naming the two piles says which run is meant.
   * @param {HTMLElement} pile
   */
  function choosePile(pile) {
    const [held, place, top] = [pickedCard(), placeOf(pile), topCard(pile)];
    if (place === "stock") return turnStock();
    if (held && pileOf(held) === pile) {
      pick();
      return announce("Put down.");
    }
    if (held && place !== "waste") {
      const isListed = (/** @type {HTMLElement} */ card) => placesFor(board, codeOf(card)).includes(place);
      const run = runFrom(held);
      const meant = run.find(isListed) ?? (place === "f" ? run.at(-1) : held);
      return play(meant ?? held, [place]);
    }
    const card = pile.matches(".column") ? cardsIn(pile).find(codeOf) : top;
    pick(card);
    if (!card) return announce("There is nothing to pick up there.");
    const places = new Set(runFrom(card).flatMap((each) => placesFor(board, codeOf(each))));
    const names = [...places].map((each) => (each === "f" ? "the foundation" : `column ${each[1]}`));
    const what = card === top ? card.ariaLabel : `${card.ariaLabel} to ${top?.ariaLabel}`;
    announce(`Picked up ${what}. ${names.length ? `Can go to ${names.join(" or ")}.` : "It has nowhere to go."}`);
  }

  /** Keeps the marks true to a board that has changed. @param {Reply} [reply] */
  function refresh(reply) {
    if (reply && reply.before.dataset.game !== confirmed().dataset.game) picked = "";
    light();
  }

  return { choosePile, isOpen, mayGo, pick, pickedCard, play, refresh, turnStock };
}
