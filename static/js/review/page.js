// A review, a replay or a solution. Its buttons, keys and slider move along a line that the page already holds.
import { all, one } from "../dom.js";
import { readLine } from "./line.js";
import { createShow, showWinningMove } from "./show.js";

const PLAYING_MS = 600;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {HTMLElement} board */
function followSteps(board) {
  const { last, stepAfter } = readLine();
  const slider = /** @type {HTMLInputElement} */ (one(board, "#step-slider"));
  const play = one(board, "#step-play");
  const show = createShow(board, slider);
  const current = () => Number(board.dataset.moves);
  let playing = 0;

  /** @param {number} moves */
  function goTo(moves) {
    if (moves !== current() && moves >= 0 && moves <= last) show(stepAfter(moves));
  }

  /** For Back and reload. Browsers ration this, so it waits until a held key or the slider is let go. */
  function keepInAddress() {
    const address = new URL(location.href);
    if (Number(address.searchParams.get("move")) === current()) return;
    address.searchParams.set("move", `${current()}`);
    history.replaceState(null, "", address);
  }

  /** @param {boolean} isOn */
  function setPlaying(isOn) {
    clearInterval(playing);
    playing = isOn ? setInterval(playNext, PLAYING_MS) : 0;
    for (const label of all(play, "[data-while]")) label.hidden = (label.dataset.while === "playing") !== isOn;
  }

  function playNext() {
    goTo(current() < last ? current() + 1 : 0);
    if (current() === last) setPlaying(false);
    keepInAddress();
  }

  /** @param {number} moves */
  function stopAt(moves) {
    setPlaying(false);
    goTo(moves);
  }

  play.addEventListener("click", () => {
    setPlaying(!playing);
    if (playing) playNext();
  });

  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[form=steps]");
    if (!(button instanceof HTMLButtonElement)) return;
    event.preventDefault();
    stopAt(button.dataset.by ? current() + Number(button.dataset.by) : Number(button.value));
    if (!board.contains(button)) board.scrollIntoView({ block: "nearest" });
    keepInAddress();
  });

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=range]), textarea");
    if (!(event.key in ARROWS) || isTyping || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    stopAt(current() + ARROWS[event.key]);
  });

  document.addEventListener("keyup", keepInAddress);
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  slider.addEventListener("change", keepInAddress);
  document.addEventListener("htmx:afterSettle", () => showWinningMove(board));
  showWinningMove(board);
}

followSteps(one(document, "#board"));
