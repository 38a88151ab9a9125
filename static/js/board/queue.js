// Sends gestures one at a time, in order. The page always shows the server's last board with the
// waiting gestures previewed on it, so dropping a gesture from the queue is what slides its card back.
import { all } from "../dom.js";
import { glideFrom, snapshot } from "./glide.js";
import { destination, layoutOf, listed, pileNamed } from "./markup.js";
import { createMorph } from "./morph.js";
import { moveFor, preview } from "./preview.js";
import { createSender } from "./requests.js";
import { createSeenPiles } from "./seen-piles.js";

/** @typedef {ReturnType<typeof createQueue>} Queue */

const RETRY_MS = [300, 1000, 2000, 4000];
const LONGEST_FRAME_MS = 100;
const WORTH_RETRYING = [0, 502, 503, 504];

/** @param {HTMLElement} board */
const copy = (board) => /** @type {HTMLElement} */ (board.cloneNode(true));

/** @param {HTMLElement} board */
const standing = ({ dataset }) => `${dataset.game} ${dataset.status} ${dataset.moves}`;

/** Waits before another try, unless the network comes back first. @param {number} tries */
function backOff(tries) {
  return new Promise((resolve) => {
    setTimeout(resolve, RETRY_MS[tries] ?? RETRY_MS.at(-1));
    addEventListener("online", resolve, { once: true });
  });
}

/** Resolves once the page is drawn. A hidden page draws nothing, so the wait has a limit. */
function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
}

/**
 * @param {HTMLElement} element @param {Required<Pick<BoardConfig, "announcer" | "postFor">>} config
 * @param {(reply?: Reply) => void} onChange @param {AbortSignal} signal
 */
export function createQueue(element, { announcer: { say, announce }, postFor }, onChange, signal) {
  const morph = createMorph(element);
  const send = createSender(element, signal);
  const { remember, recall } = createSeenPiles();
  /** The board as the server last sent it. */
  let confirmed = copy(element);
  remember(confirmed, false);
  let lastId = 0;
  let isSending = false;
  /** @type {Gesture[]} */
  const waiting = [];

  /** @param {{reply?: Omit<Reply, "cards">, release?: () => void}} [options] `release` lets go of dragged cards. */
  function render({ reply, release } = {}) {
    const next = copy(confirmed);
    preview(next, waiting, recall);
    if (waiting.length) next.dataset.waiting = waiting[0].action;
    for (const pile of all(next, ".pile")) {
      pile.setAttribute("role", "button");
      pile.tabIndex = 0;
    }
    const cards = snapshot(element);
    release?.();
    morph(next);
    glideFrom(cards, element);
    onChange(reply && { ...reply, cards });
  }

  /** @param {Gesture} gesture @param {() => void} [release] */
  function ask(gesture, release) {
    waiting.push({ ...gesture, id: ++lastId });
    render({ release });
    sendAll();
  }

  /** Why a move that is not listed cannot be made, in the server's words. @param {Gesture} gesture */
  function whyNot({ card, places }) {
    if (card && !places) return "That card has nowhere to go.";
    const pile = card && places ? destination(confirmed, card, places[0]) : pileNamed(confirmed, "stock");
    return pile.dataset.why ?? "That cannot be played now.";
  }

  /** The request for a gesture, or nothing if the board does not offer it. @param {Gesture} gesture */
  function requestFor(gesture) {
    const { action, verb = "POST", url, fields } = gesture;
    if (url) return { verb, url, values: fields };
    const move = action === "move" && moveFor(confirmed, gesture);
    if (!move && !listed(confirmed, "actions").includes(action)) return null;
    const post = postFor(confirmed, action);
    return { verb, url: post.url, values: { ...post.fields, ...fields, ...(move && { move }) } };
  }

  /** @param {HTMLElement} board @param {number} status @param {boolean} isRetry */
  function receive(board, status, isRetry) {
    const [gesture, before] = [waiting[0], confirmed];
    const sameCards = standing(board) === standing(before) && layoutOf(board) === layoutOf(before);
    const isNextVersion = Number(board.dataset.version) === Number(before.dataset.version) + 1;
    // A conflict on a retry is the first try's own work, whose reply was lost.
    const done = status < 400 || (status === 409 && isRetry && !sameCards && (isNextVersion || !!gesture.url));
    // If only a pause or a hint came between, the gesture still means what it did, and goes again.
    const goesAgain = status === 409 && sameCards && board.dataset.version !== before.dataset.version;
    if (status === 409 && !done && !goesAgain) waiting.length = 0;
    else if (!goesAgain) waiting.shift();
    confirmed = board;
    remember(board, sameCards || (done && !gesture.url));

    if (isRetry || before.dataset.hint) say("");
    if (!gesture.quiet && !goesAgain) {
      say(status === 409 && done ? "" : (board.dataset.message ?? ""), { stays: !!board.dataset.hint });
      announce(board.dataset.spoken ?? "");
    }
    render({ reply: { gesture, before, done } });
  }

  /** @param {Gesture} gesture */
  async function sendFirst(gesture) {
    const request = requestFor(gesture);
    if (!request) {
      waiting.shift();
      if (gesture.action === "move" && listed(confirmed, "legal").length) say(whyNot(gesture));
      return render();
    }
    gesture.onSend?.(confirmed);
    // Every try carries the same version, so the server applies one at most.
    for (let tries = 0; ; tries++) {
      const before = confirmed;
      const xhr = await send(request, (board, status) => receive(board, status, tries > 0));
      if (confirmed !== before) return;
      const reason = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "";
      if (!WORTH_RETRYING.includes(xhr.status)) {
        waiting.length = 0;
        say(reason || "Something went wrong. Please try again.");
        return render({ reply: { gesture, before, done: false } });
      }
      if (waiting.some(({ quiet }) => !quiet))
        say(reason || "The connection has dropped. Trying again…", { stays: true });
      await backOff(tries);
    }
  }

  async function sendAll() {
    if (isSending) return;
    isSending = true;
    try {
      // Sending, and then a quick reply, would both hold up the frame in which the card moves.
      if (waiting[0].action === "move") await nextFrame();
      while (waiting.length) await sendFirst(waiting[0]);
    } finally {
      isSending = false;
    }
  }

  return {
    ask,
    render,
    whyNot,
    confirmed: () => confirmed,
    waiting: () => /** @type {readonly Gesture[]} */ (waiting),
  };
}
