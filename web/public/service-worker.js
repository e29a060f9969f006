// Keeps the game playable with no network. scripts/build-web fills in the two names in capitals.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const BUILD = "STATIC";
const FILES = ["./", "icon.svg", "display-korean.ttf", ..."BUILD_FILES".split(" ")];

/** The paths at which a server has the game's own page, for links whose data follows a `#`. */
const LINK_PAGES = ["/replay", "/play", "/progress"];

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
 * The proper form of a link that a chat app has changed, as the server would give it.
 * @param {URL} url
 */
function mendLink({ pathname, hash }) {
  const [, page = "", data] = /^(\/\w+)\/*(?:%23([\w-]*).*)?$/.exec(pathname) ?? [];
  const proper = page.toLowerCase();
  if (!LINK_PAGES.includes(proper) || pathname === proper) return undefined;
  return proper + (data ? `#${data}` : hash);
}

/**
 * The page is asked for first, so that a new build shows at once. Its files never change.
 * @param {Request} request
 */
async function answer(request) {
  const url = new URL(request.url);
  // A game in a folder of a file host has no links by path, and the folder may have one's name.
  const isAtRoot = new URL(worker.registration.scope).pathname === "/";
  const mended = isAtRoot && mendLink(url);
  if (mended) return Response.redirect(mended);
  const name = isAtRoot && LINK_PAGES.includes(url.pathname) ? "./" : request;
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
