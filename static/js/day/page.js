// Every page: tells the server this browser's time zone, in a cookie. When that changes, or the day shown runs out,
// a page with data-today is loaded again, and any other hears "newday".
const KEPT_SECONDS = 400 * 24 * 60 * 60;
const CHECK_EVERY_MS = 15_000;

const reported = () => document.cookie.match(/(?:^|; )zone=([^;]*)/)?.[1] ?? "UTC";
/** When each element's day ends. It is counted from the server's figure, as this clock may be wrong. */
const dayEnds = new WeakMap();
let zoneShown = reported();

function hasDayEnded() {
  const shown = document.querySelector("[data-seconds-left]");
  if (!shown) return false;
  if (!dayEnds.has(shown)) dayEnds.set(shown, Date.now() + 1000 * Number(shown.getAttribute("data-seconds-left")));
  return Date.now() >= dayEnds.get(shown);
}

function check() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS, and is too late for the next request.
  document.cookie = `zone=${zone}; path=/; max-age=${KEPT_SECONDS}; samesite=lax`;
  // Read back, so that a browser that refuses cookies does not reload for ever.
  if (!hasDayEnded() && reported() === zoneShown) return;
  zoneShown = reported();
  if (document.querySelector("[data-today]")) location.reload();
  else document.dispatchEvent(new Event("newday"));
}

document.addEventListener("DOMContentLoaded", check); // By then htmx listens for "newday".
document.addEventListener("htmx:afterSwap", hasDayEnded); // Starts a new figure's count, in a hidden tab too.
document.addEventListener("visibilitychange", () => document.hidden || check());
setInterval(() => document.hidden || !navigator.onLine || check(), CHECK_EVERY_MS);
