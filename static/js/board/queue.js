// Sends gestures in order, all that wait in one request. The page always shows the server's last board with the
// waiting gestures previewed on it, so dropping a gesture from the queue is what slides its card back.
import { all } from "../dom.js";
import { fieldsFor, nextBatch, notPlayed, randomKey } from "./batches.js";
import { glideFrom, snapshot } from "./glide.js";
import { destination, listed, pileNamed, standingOf } from "./markup.js";
import { createMorph } from "./morph.js";
import { meaningOf, moveFor, preview } from "./preview.js";
import { createSender } from "./requests.js";
import { createSeenPiles } from "./seen-piles.js";

/** @typedef {ReturnType<typeof createQueue>} Queue */

const RETRY_MS = [300, 1000, 2000, 4000];
const LONGEST_FRAME_MS = 100;
const JUST_MISSED_MS = 110;
const LOSS_STAYS_MS = 5000;
const WORTH_RETRYING = [0, 502, 503, 504];

/** @param {HTMLElement} board */
const copy = (board) => /** @type {HTMLElement} */ (board.cloneNode(true));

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
 * @param {HTMLElement} element
 * @param {Required<Pick<BoardConfig, "announcer" | "postFor">> & Pick<BoardConfig, "batchUrl">} config
 * @param {(reply?: Reply) => void} onChange @param {AbortSignal} signal
 */
export function createQueue(element, { announcer: { say, announce }, postFor, batchUrl }, onChange, signal) {
  const morph = createMorph(element);
  const [send, sendAlongside] = [createSender(signal), createSender(signal)];
  /** The board as the server last sent it. */
  let confirmed = copy(element);
  const { remember, recall } = createSeenPiles(confirmed);
  /** @type {Gesture[]} */
  let waiting = [];
  /** The board on which the first waiting gesture was made. The server judges what has happened since. */
  let base = baseOf(confirmed);
  let [lastId, tries, lossStaysUntil, sentAt] = [0, 0, 0, 0];
  /** A second request that is out. @type {Promise<{sent: Gesture[], board?: HTMLElement}> | undefined} */
  let chaser;
  /** @type {Omit<Reply, "cards"> | undefined} */
  let unshown;
  let [isSending, isSure] = [false, true];

  /** @param {HTMLElement} board */
  function baseOf(board) {
    return { version: board.dataset.version ?? "", standing: standingOf(board) };
  }

  /** @param {{reply?: Omit<Reply, "cards">, release?: () => void}} [options] `release` lets go of dragged cards. */
  function render({ reply, release } = {}) {
    const next = copy(confirmed);
    isSure = preview(next, waiting, recall);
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
    const meaning = gesture.action === "move" ? meaningOf(element, gesture, isSure) : {};
    if (meaning) waiting.push({ key: randomKey(), ...gesture, ...meaning, id: ++lastId });
    else say(whyNot(gesture));
    render({ release });
    chase();
    sendAll();
  }

  /** A new card that has just missed a request would wait two round trips and more, so it follows at once. */
  function chase() {
    const hasJustMissed = isSending && !tries && performance.now() - sentAt < JUST_MISSED_MS;
    if (!batchUrl || chaser || !hasJustMissed || !element.querySelector("[data-drawn]")) return;
    const request = waiting.every(({ moves }) => moves?.join() === "draw") && nextRequest();
    if (!request) return;
    /** @type {HTMLElement | undefined} */
    let board;
    chaser = sendAlongside(request, (reply, status) => {
      if (status === 200) board = reply; // Any other answer is given again when the queue sends them.
    }).then(() => ({ sent: request.sent, board }));
  }

  /** Takes over what another page left unanswered. Call it with nothing waiting. @param {Unanswered} left */
  function adopt({ gestures, version, standing }) {
    base = { version, standing };
    waiting = gestures.map((gesture) => ({ ...gesture, id: 0, isAdrift: standing !== standingOf(confirmed) }));
    render();
    sendAll();
  }

  /** Why a move that is not listed cannot be made, in the server's words. @param {Gesture} gesture */
  function whyNot({ card, places }) {
    if (card && !places) return "That card has nowhere to go.";
    const pile = card && places ? destination(confirmed, card, places[0]) : pileNamed(confirmed, "stock");
    return pile.dataset.why ?? "That cannot be played now.";
  }

  /** The next request and the gestures in it, or nothing if the board does not offer the first. */
  function nextRequest() {
    const [gesture] = waiting;
    const { action, verb = "POST", url, fields } = gesture;
    if (url) return { sent: [gesture], verb, url, values: fields };
    if (batchUrl) {
      const sent = nextBatch(waiting);
      return { sent, verb, url: batchUrl(confirmed), values: fieldsFor(sent, base.version) };
    }
    const move = action === "move" && moveFor(confirmed, gesture);
    if (!move && !listed(confirmed, "actions").includes(action)) return null;
    const post = postFor(confirmed, action);
    return { sent: [gesture], verb, url: post.url, values: { ...post.fields, ...fields, ...(move && { move }) } };
  }

  /** Takes the gestures that fit out of the queue. @param {(gesture: Gesture) => unknown} fits */
  function take(fits) {
    const taken = waiting.filter(fits);
    waiting = waiting.filter((gesture) => !taken.includes(gesture));
    return taken;
  }

  /** @param {string} reason @param {Gesture[]} dropped */
  function reportLoss(reason, dropped) {
    say(`${reason} ${notPlayed(dropped)}`.trim());
    lossStaysUntil = performance.now() + LOSS_STAYS_MS;
  }

  /** @param {Gesture[]} sent @param {HTMLElement} board @param {number} status */
  function receive(sent, board, status) {
    const [before, [{ url, quiet }], { message = "", spoken = "", hint, game }] = [confirmed, sent, board.dataset];
    const isSameGame = game === before.dataset.game;
    const isUnchanged = standingOf(board) === standingOf(before);
    const isBatch = batchUrl && !url;
    // A new deal that is turned back on a retry is the first try's own work, whose reply was lost.
    const wentWell = status < 400 || (!isBatch && status === 409 && tries > 0 && !isSameGame);
    const ids = listed(board, "gestures");
    const played = take((each) => (isBatch ? ids.includes(each.key ?? "") : wentWell && sent.includes(each)));
    const failed = wentWell ? undefined : sent.find((each) => !played.includes(each));
    const isOvertaken = (status === 409 && !wentWell) || (!!url && !!quiet);

    // What came after a gesture depended on it if the player saw it move a card.
    const dropsTheRest = failed ? status === 409 || failed.isShown : isOvertaken && !isSameGame;
    const dropped = take((each) => each === failed || (dropsTheRest && !each.quiet && each.action !== "pause"));
    if (!isSameGame) take((each) => each.card || (each.quiet && !each.url));

    confirmed = board;
    const isOwnLine = !url && !isOvertaken && !played.some(({ isAdrift }) => isAdrift);
    remember(board, before, isOwnLine ? played : isUnchanged ? [] : undefined);
    if (!isOvertaken || failed || !isSameGame || waiting.every((each) => each.url)) base = baseOf(board);
    for (const each of waiting) each.isAdrift = base.standing !== standingOf(board);

    const isAsked = sent.some((each) => !each.quiet);
    if (notPlayed(dropped) && (dropped.length > 1 || isOvertaken))
      reportLoss(message || "The game has moved on.", dropped);
    else if (failed ? !failed.quiet : isAsked && message && status < 400) say(message, { stays: !!hint });
    else if ((isAsked || tries || before.dataset.hint) && performance.now() > lossStaysUntil) say("");
    if (isAsked) announce(spoken);
    const gesture = failed ?? played.findLast((each) => !each.quiet) ?? sent[0];
    unshown = { gesture, played, before, done: !failed };
  }

  /** Drawing a reply takes a slow phone a while, so the next request leaves first. */
  function showReply() {
    const reply = unshown;
    unshown = undefined;
    if (reply) render({ reply });
  }

  async function sendNext() {
    if (chaser || !batchUrl || waiting[0].url) showReply();
    if (chaser) {
      const { sent, board } = await chaser;
      const unanswered = sent.filter((each) => waiting.includes(each));
      chaser = undefined;
      if (board && unanswered.length) receive(unanswered, board, 200);
      if (board) tries = 0;
      return;
    }
    // Any reply is a fresh board, so a look at the table gives way to what waits behind it.
    if (waiting.length > 1 && waiting[0].verb === "GET") return void waiting.shift();
    const [request, before] = [nextRequest(), confirmed];
    if (!request) {
      const [gesture] = waiting.splice(0, 1);
      if (gesture.action === "move" && listed(confirmed, "legal").length) say(whyNot(gesture));
      return render();
    }
    sentAt = performance.now();
    const sending = send(request, (board, status) => receive(request.sent, board, status));
    showReply();
    const xhr = await sending;
    sentAt = Number.NEGATIVE_INFINITY;
    if (confirmed === before) {
      const reason = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "";
      if (WORTH_RETRYING.includes(xhr.status)) {
        const isDealing = waiting.some(({ action }) => action === "deal");
        const meanwhile = isDealing ? "A new deal needs it" : "Your moves are kept";
        if (waiting.some(({ quiet }) => !quiet))
          say(reason || `The connection has dropped. ${meanwhile}. Trying again…`, { stays: true });
        return backOff(tries++);
      }
      const dropped = take(() => true);
      base = baseOf(confirmed);
      reportLoss(reason || "Something went wrong. Please try again.", dropped.length > 1 ? dropped : []);
      render({ reply: { gesture: dropped[0], played: [], before, done: false } });
    }
    tries = 0;
  }

  async function sendAll() {
    if (isSending || !waiting.length) return;
    isSending = true;
    try {
      // Sending, and then a quick reply, would both hold up the frame in which the card moves.
      if (waiting[0].action === "move") await nextFrame();
      while (waiting.length) {
        await sendNext();
        if (!waiting.length) showReply();
      }
    } finally {
      isSending = false;
    }
  }

  return {
    adopt,
    ask,
    render,
    whyNot,
    confirmed: () => confirmed,
    waiting: () => /** @type {readonly Gesture[]} */ (waiting),
    /** @returns {Unanswered} */
    unanswered() {
      const end = waiting.findIndex(({ url, quiet }) => url && !quiet); // What follows a new deal is for that game.
      return { ...base, gestures: waiting.slice(0, end < 0 ? undefined : end).filter(({ url }) => !url) };
    },
  };
}
