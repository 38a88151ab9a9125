// A guide: each of its exercises is a board of its own.
import { createAnnouncer } from "../announcer.js";
import { all } from "../dom.js";
import { mountExercise } from "./exercise.js";

const announcer = createAnnouncer();
const boards = all(document, ".exercise").map((element) => mountExercise(element, announcer));

// The reader has one hand: turning to another exercise puts down what was picked up.
for (const board of boards) {
  for (const type of ["pointerdown", "focusin", "click"]) {
    board.element.addEventListener(type, () => {
      for (const other of boards) if (other !== board) other.putDown();
    });
  }
}
