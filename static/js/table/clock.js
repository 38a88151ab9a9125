// Shows the server's clock running between replies.
import { one } from "../dom.js";

/** @param {number} ms */
function format(ms) {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** @param {Board} board */
export function runClock(board) {
  let shown = board.confirmed();
  let receivedAt = performance.now();
  let nextTick = 0;

  function tick() {
    if (shown !== board.confirmed()) [shown, receivedAt] = [board.confirmed(), performance.now()];
    const [silence, runsFor] = [performance.now() - receivedAt, Number(shown.dataset.clockRuns)];
    const elapsed = Number(shown.dataset.elapsed) + Math.min(silence, runsFor);
    one(board.element, ".clock dd").textContent = format(elapsed);
    clearTimeout(nextTick);
    if (silence < runsFor) nextTick = setTimeout(tick, 1000 - (elapsed % 1000));
  }

  board.watch(tick);
}
