// What the table's buttons and shortcuts do. A button names its command in `data-do`.
import { listed } from "../board/markup.js";
import { all, one } from "../dom.js";
import { closeDialogs, confirmFirst, openDialog } from "./dialogs.js";

/** @type {Record<string, string>} */
const KEYS = { u: "undo", r: "redo", h: "hint", s: "next", a: "finish", p: "pause", n: "new", m: "menu", "?": "keys" };

/** @param {KeyboardEvent} event */
function chordOf({ ctrlKey, metaKey, shiftKey, key }) {
  if (!(ctrlKey || metaKey) || document.querySelector("dialog[open], input:focus")) return undefined;
  return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
}

/**
 * @param {Board} board @param {ReturnType<typeof import("./new-deal.js").createDealer>} dealer
 * @param {ReturnType<typeof import("./playout.js").createPlayout>} playout
 */
export function listenForCommands(board, { chooseDeal, dealAgain, isUnderWay, restart }, playout) {
  let wasWarned = false; // The board says so too, but only once the first help has been answered.

  const needsWarning = () => "warns" in board.confirmed().dataset && !wasWarned;

  /** Offered now, or once the queue has been answered. @param {string} action */
  function isOffered(action) {
    const enabledBy = { undo: ["move", "redo"], rewind: ["move", "redo"], redo: ["undo", "rewind"] }[action];
    return (
      listed(board.confirmed(), "actions").includes(action) ||
      board.waiting().some((each) => enabledBy?.includes(each.action))
    );
  }

  /** @param {string} action @param {Partial<Gesture>} [details] */
  function act(action, details) {
    playout.stop();
    board.putDown();
    board.ask({ action, ...details });
  }

  /** A command that warns first, if it is this player's first help. @param {string} yes @param {string} action */
  const help =
    (yes, action, begin = () => act(action)) =>
    () => {
      if (!isOffered(action)) return;
      confirmFirst({ question: "Use help?", yes, reasons: needsWarning() ? ["help", "once"] : [] }, () => {
        wasWarned = true;
        begin();
      });
    };

  const losing = () => (isUnderWay() ? ["lose"] : []);

  /** @type {Record<string, () => void>} */
  const commands = {
    undo: help("Undo", "undo"),
    redo: help("Redo", "redo"),
    hint: help("Show a hint", "hint"),
    next: help("Show next move", "next"),
    rewind: help("Rewind", "rewind"),
    playout: help("Play it out", "playout", playout.start),
    "rewind-and-play": help("Play it out", "rewind", () => act("rewind", { thenPlaysOut: true })),
    hold: playout.toggle,
    skip: playout.skip,
    stop: playout.stop,
    finish: () => act("finish"),
    pause: () => act("paused" in board.element.dataset ? "resume" : "pause"),
    resume: () => act("resume"),
    new: chooseDeal,
    again: dealAgain,
    restart() {
      const stake = "total" in board.confirmed().dataset ? ["stake"] : [];
      const reasons = [...losing(), ...stake, ...(needsWarning() ? ["replay"] : [])];
      confirmFirst({ question: "Restart this deal?", yes: "Restart", reasons }, restart);
    },
    giveup: () => confirmFirst({ question: "Give up?", yes: "Give up", reasons: losing() }, () => act("giveup")),
    dismiss: () => document.body.classList.add("dismissed"),
    close: closeDialogs,
    help: () => openDialog("help"),
    menu: () => openDialog("menu"),
    keys: () => openDialog("keys"),
    settings: () => openDialog("settings"),
  };

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-do]:not([aria-disabled=true])");
    if (!button) return;
    closeDialogs();
    commands[button.getAttribute("data-do") ?? ""]?.();
  });

  document.addEventListener("keydown", (event) => {
    const name = chordOf(event) ?? KEYS[board.shortcutOf(event)];
    if (!name) return;
    event.preventDefault();
    // A held key repeats Undo and Redo, but no faster than the server answers.
    if (!event.repeat || (["undo", "redo"].includes(name) && !board.waiting().length)) commands[name]();
  });

  let wasPaused = false;

  board.watch(() => {
    // Not `disabled`, which would drop the keyboard's focus when the last Undo is used.
    for (const button of all(document, "[data-needs]"))
      button.ariaDisabled = String(!isOffered(button.dataset.needs ?? ""));
    const isPaused = "paused" in board.element.dataset;
    if (isPaused && !wasPaused) one(document, ".cover button").focus();
    if (wasPaused && !isPaused) one(board.element, ".pile").focus();
    wasPaused = isPaused;
  });
}
