// The way in to this folder: makes one element's piles playable. types.d.ts describes the config and the result.
import { all, one } from "../dom.js";
import { showMove } from "./ghost.js";
import { createHand } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { createQueue } from "./queue.js";
import { shortcutOf } from "./shortcuts.js";

/** Posts the board's hidden inputs that are in no form to its `data-post`. @param {HTMLElement} board */
function ownPost(board) {
  const inputs = /** @type {HTMLInputElement[]} */ (all(board, "input[type=hidden]:not(form *)"));
  return { url: board.dataset.post ?? "", fields: Object.fromEntries(inputs.map(({ name, value }) => [name, value])) };
}

/** @param {HTMLElement} element @param {BoardConfig} config @returns {Board} */
export function mountBoard(element, config) {
  const {
    announcer,
    postFor = ownPost,
    isLocked = () => false,
    keysWorkAnywhere = false,
    focusAfter = () => one(element, ".pile"),
  } = config;
  const mounted = new AbortController();
  /** @type {((reply?: Reply) => void)[]} */
  const watchers = [];
  const queue = createQueue(element, { announcer, postFor, batchUrl: config.batchUrl }, changed, mounted.signal);
  const hand = createHand(element, queue, { announcer, isLocked });
  const keyOf = (/** @type {KeyboardEvent} */ event) => shortcutOf(event, element, keysWorkAnywhere);

  // A tap gives nothing the focus, so there is none to put back, and a pile would get a keyboard's ring.
  let isByTouch = false;
  const noteInput = (/** @type {Event} */ event) => {
    isByTouch = event instanceof PointerEvent && event.pointerType === "touch";
  };
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, noteInput, { capture: true, signal: mounted.signal });

  /** @param {Reply} [reply] */
  function changed(reply) {
    hand.refresh(reply);
    if (reply || !element.dataset.hint) showMove(element, element.dataset.hint);
    for (const watcher of watchers) watcher(reply);
    // The button that was pressed may have gone with the old board.
    if (reply && !reply.gesture.quiet && !isByTouch && document.activeElement === document.body)
      focusAfter(reply.gesture)?.focus({ preventScroll: true });
  }

  listenToKeyboard(element, hand, keyOf, mounted.signal);
  listenToPointer(element, hand, queue, mounted.signal);
  queue.render();

  return {
    element,
    confirmed: queue.confirmed,
    waiting: queue.waiting,
    unanswered: queue.unanswered,
    adopt: queue.adopt,
    ask: queue.ask,
    putDown: () => hand.pick(),
    shortcutOf: keyOf,
    watch(watcher) {
      watchers.push(watcher);
      watcher();
    },
    unmount: () => mounted.abort(),
  };
}
