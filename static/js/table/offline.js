// Keeps this page, with its latest board and its files, for the service worker to open when there is no connection.
import { all, one } from "../dom.js";

const CACHE = "table";
const PLACE = "<!--board-->";
const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
};
const NO_CONNECTION = "No connection. This is your last table; your moves are kept, and sent when it is back.";

/** The page around the board. Call it before any script has changed the page. */
export function pageAsSent() {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  one(page, "#board").outerHTML = PLACE;
  for (const greeting of all(page, ".messages")) greeting.remove();
  return page;
}

/** @param {string} address */
const isFile = (address) => /\.(js|css|svg|png)$/.test(address);

/** Resolves to a function that drops an earlier release's files, once no kept page needs them. @param {Cache} cache */
async function keepFiles(cache) {
  const named = all(document, "link[rel=stylesheet], link[rel=modulepreload], script[src], use").map(
    (each) => each.getAttribute("src") ?? each.getAttribute("href") ?? "",
  );
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const addresses = [...named, ...loaded].map((address) => new URL(address.split("#")[0], location.href).href);
  const files = new Set(addresses.filter(isFile));
  const kept = (await cache.keys()).map(({ url }) => url).filter(isFile);
  await cache.addAll([...files].filter((file) => !kept.includes(file)));
  return () => Promise.all(kept.filter((url) => !files.has(url)).map((url) => cache.delete(url)));
}

/**
 * @param {Board} board @param {HTMLElement} page @param {import("./routes.js").Routes} routes
 * @param {Announcer} announcer @param {() => void} catchUp
 */
export function keepForOffline(board, page, routes, { say }, catchUp) {
  const isKeptCopy = "kept" in page.dataset;
  let isForgotten = false;
  /** Opened once: after signing out has deleted it, what this page puts there goes nowhere. @type {Cache | undefined} */
  let cache;

  function keepPage() {
    Object.assign(page.dataset, document.documentElement.dataset, { kept: "" }); // With any new settings.
    const html = `<!doctype html>${page.outerHTML.replace(PLACE, () => board.confirmed().outerHTML)}`;
    return cache?.put(routes.table, new Response(html, { headers: HEADERS })).catch(() => {});
  }

  async function install() {
    if (!isKeptCopy && !(await navigator.serviceWorker?.register(routes.worker))) return;
    if (isForgotten) return;
    const opened = await caches.open(CACHE);
    const dropOldFiles = isKeptCopy ? undefined : await keepFiles(opened);
    cache = opened;
    await keepPage();
    await dropOldFiles?.();
  }

  // A browser may refuse workers or storage, and the table plays without them.
  addEventListener("load", () => install().catch(() => {}));
  board.watch((reply) => cache && reply && setTimeout(keepPage));
  if (isKeptCopy) {
    say(NO_CONNECTION, { stays: true });
    catchUp();
    let isOffline = true;
    board.watch((reply) => {
      if (isOffline && reply?.done && reply.gesture.url && !board.waiting().length) say("");
      isOffline &&= !reply;
    });
  }

  return {
    forget() {
      isForgotten = true;
      globalThis.caches?.delete(CACHE);
    },
  };
}
