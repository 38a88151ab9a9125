// The rivals' lanes beside the table. htmx polls for them.
import { one } from "../dom.js";
import { reportLostConnection } from "../races/connection.js";

const rivals = one(document, "#rivals");
const board = one(document, "#board");
const news = () => one(rivals, "[name=seen]").dataset;
let hadAgain = news().again === "1";

/** Its styles go with it, and the table has its room back. */
function leaveWithTheGame() {
  if (board.dataset.game !== rivals.dataset.forGame) rivals.remove();
}

function followTheRace() {
  const hasFinished = board.dataset.status !== "playing";
  one(rivals, ".if-closed").hidden = hasFinished || news().closed !== "1";
  // Someone who was still playing when Again was pressed gets to see their result first.
  const isNew = news().again === "1" && !hadAgain;
  hadAgain ||= isNew;
  if (isNew && hasFinished) /** @type {HTMLFormElement} */ (one(rivals, "form")).submit();
}

/** A move's reply then brings the lanes, and saves a poll. @param {Event} event */
function askForLanes(event) {
  const { elt, headers } = /** @type {CustomEvent} */ (event).detail;
  if (rivals.isConnected && elt.matches("[hx-ext=board]")) headers["X-Race-Lanes"] = rivals.dataset.lanes;
}

/** A move on its way will bring them. Polling as well would add most to a server that is already late. */
const needsNoPoll = () => document.hidden || "waiting" in board.dataset;

document.addEventListener("htmx:configRequest", askForLanes);
rivals.addEventListener("htmx:beforeRequest", (event) => needsNoPoll() && event.preventDefault());
rivals.addEventListener("htmx:afterSwap", followTheRace);
new MutationObserver(leaveWithTheGame).observe(board, { attributeFilter: ["data-game"] });
new MutationObserver(followTheRace).observe(board, { attributeFilter: ["data-status"] });
reportLostConnection();
followTheRace();
leaveWithTheGame(); // The page that is kept for use offline can hold a later game.
