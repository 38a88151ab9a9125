// A review, a replay or a solution. htmx replaces the board at each step, and the cards glide from the last.
import { createAnnouncer } from "../announcer.js";
import { mountBoard } from "../board/mount.js";
import { one } from "../dom.js";

/** @param {Announcer} announcer */
function followSteps(announcer) {
  let board = mountBoard(one(document, "#board"), { announcer });
  /** @type {Snapshot | undefined} */
  let glidesFrom;

  document.addEventListener("htmx:beforeSwap", () => {
    glidesFrom = board.snapshot();
  });

  document.addEventListener("htmx:afterSwap", () => {
    const element = document.getElementById("board");
    if (!element || element === board.element) return;
    board.unmount();
    board = mountBoard(element, { announcer, glidesFrom });
  });
}

followSteps(createAnnouncer());
