// Keeps the game playable with no network. scripts/build-web fills in the two names in capitals.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "STATIC";
const FILES = ["./", "icon.svg", "display-korean.ttf", ..."BUILD_FILES".split(" ")];

/** How long the page is waited for before the kept one is used, in milliseconds. */
const PAGE_TIMEOUT = 3000;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(BUILD).then((cache) => cache.addAll(FILES)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  /** @param {string[]} names */
  const dropOthers = (names) => Promise.all(names.filter((name) => name !== BUILD).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOthers));
});

/**
 * The proper form of a replay link that a chat app has changed, as the server would give it.
 * @param {URL} url
 */
function mendReplayLink({ pathname, hash }) {
  const match = /^\/replay\/*(?:%23([\w-]*).*)?$/i.exec(pathname);
  if (!match || pathname === "/replay") return undefined;
  return `/replay${match[1] ? `#${match[1]}` : hash}`;
}

/**
 * The page is asked for first, so that a new build shows at once. Its files never change.
 * @param {Request} request
 */
async function answer(request) {
  const mended = mendReplayLink(new URL(request.url));
  if (mended) return Response.redirect(mended);
  // A replay's page is the game's own.
  const name = new URL(request.url).pathname === "/replay" ? "./" : request;
  const kept = await caches.match(name, { ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  // Safari 15 has no `AbortSignal.timeout`.
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PAGE_TIMEOUT);
  const fresh = await fetch(request.url, { signal: waiting.signal }).catch(() => undefined);
  clearTimeout(timer);
  return fresh?.ok ? fresh : kept;
}

worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
