// With no connection, opens the table that static/js/table/offline.js has kept. The network always comes first,
// so a new release needs no new worker, and nothing here stores anything.
const TABLES = ["{% url 'table' %}", "{% url 'large_cards' %}"];
const FILES = "{% load static %}{% get_static_prefix %}";
const PATIENCE_MS = 8000;

async function fetchOrKept(request, address) {
  const fresh = fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([fresh.catch(() => {}), slow]);
  return reply ?? (await caches.match(address, { ignoreVary: true })) ?? fresh;
}

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && TABLES.includes(pathname)) event.respondWith(fetchOrKept(request, TABLES[0]));
  else if (pathname.startsWith(FILES)) event.respondWith(fetchOrKept(request, pathname));
});
