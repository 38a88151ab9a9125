// Stops the clock while the player is away, and keeps this tab in step with their others.
//
// A page that is leaving cannot wait for its pause, which may land before or after the next page has
// loaded. So it leaves a note of the version that it paused. Whichever page finds the game at that
// version sends the same pause, of which the server applies one, and then resumes.
import { csrfHeader } from "../board/requests.js";

const NOTE = "paused-by-leaving";

/** @param {HTMLElement} board */
const stamp = ({ dataset }, versionsBack = 0) => `${dataset.game} ${Number(dataset.version) - versionsBack}`;

/** @param {HTMLElement} board */
const leaveNote = (board) => localStorage.setItem(NOTE, stamp(board));

/** @param {Board} board @param {import("./routes.js").Routes} routes */
export function followPresence(board, routes) {
  const tabs = new BroadcastChannel("table");

  // Signing out leads here. Nothing of the last player's game may stay, in storage or on another tab's table.
  if (!localStorage.getItem(NOTE)?.startsWith(`${board.confirmed().dataset.game} `)) localStorage.removeItem(NOTE);
  tabs.postMessage(stamp(board.confirmed()));

  /** @param {string} action */
  const isWaiting = (action) => board.waiting().some((gesture) => gesture.action === action);

  const clockRuns = () => Number(board.confirmed().dataset.clockRuns) > 0;

  function catchUp() {
    if (!document.hidden && board.waiting().at(-1)?.action !== "refresh")
      board.ask({ action: "refresh", verb: "GET", url: routes.table, quiet: true });
  }

  /** Ends a pause that the player never asked for. */
  function comeBack() {
    if (document.hidden || isWaiting("pause") || isWaiting("resume")) return;
    const [confirmed, note] = [board.confirmed(), localStorage.getItem(NOTE)];
    const hasLanded = "paused" in confirmed.dataset && note === stamp(confirmed, 1);
    if (!hasLanded && note !== stamp(confirmed)) return;
    localStorage.removeItem(NOTE);
    if (!hasLanded) board.ask({ action: "pause", quiet: true });
    board.ask({ action: "resume", quiet: true });
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      comeBack();
      catchUp();
    } else if (clockRuns() || isWaiting("move") || isWaiting("resume")) {
      board.ask({ action: "pause", quiet: true, onSend: leaveNote });
    }
  });

  addEventListener("pagehide", () => {
    // With a move on its way, this pause could take the move's version.
    if (!clockRuns() || board.waiting().some(({ quiet }) => !quiet)) return;
    const { version = "" } = board.confirmed().dataset;
    const body = new URLSearchParams({ action: "pause", version });
    const headers = { ...csrfHeader(), "HX-Request": "true" };
    leaveNote(board.confirmed());
    // htmx's requests end with the page; this one outlives it.
    fetch(routes.act(board.confirmed()), { method: "POST", body, headers, keepalive: true }).catch(() => {});
  });

  tabs.addEventListener("message", ({ data }) => data !== stamp(board.confirmed()) && catchUp());

  // The game may have been played on another device meanwhile.
  addEventListener("online", catchUp);

  board.watch((reply) => {
    if (reply && reply.gesture.action !== "refresh") tabs.postMessage(stamp(board.confirmed()));
    queueMicrotask(comeBack);
  });
}
