// Keeps the game playable with no network. scripts/build-web fills in the two names in capitals.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Every app on an origin shares its caches, and so does a second copy of the game in another folder. */
const CACHE = `${scope}STATIC`;
const PAGE = "index.html";
const FILES = [PAGE, "icon.svg", "display-korean.ttf", ..."BUILD_FILES".split(" ")];

/** The paths at which a server has the game's own page, for links whose data follows a `#`. */
const LINK_PAGES = ["/replay", "/play", "/progress"];

/** How long the page is waited for before the kept one is used, in milliseconds. */
const PAGE_TIMEOUT = 3000;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)).then(() => worker.skipWaiting()));
});

/**
 * A cache is another build's if it is named for a folder of code, and has our own program in that folder.
 * @param {string} cacheName
 */
async function dropIfOutdated(cacheName) {
  const folder = /static\/\d+$/.exec(cacheName)?.[0];
  if (!folder || cacheName === CACHE) return;
  if (await caches.match(`${folder}/alkkagi.wasm`, { cacheName, ignoreVary: true })) await caches.delete(cacheName);
}

worker.addEventListener("activate", (event) => {
  event.waitUntil(caches.keys().then((names) => Promise.all(names.map(dropIfOutdated))));
});

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });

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
 * What to answer with if the network does not. Undefined for a page that is not the game's.
 * @param {URL} url
 */
async function standIn(url) {
  // A game in a folder of a file host has no links by path, and the folder may have one's name.
  const isAtRoot = new URL(scope).pathname === "/";
  const mended = isAtRoot && mendLink(url);
  if (mended) return Response.redirect(mended);
  const isPage = [scope, scope + PAGE].includes(url.origin + url.pathname) || (isAtRoot && LINK_PAGES.includes(url.pathname));
  const page = isPage ? await kept(PAGE) : undefined;
  // The host may have redirected the page's file to its folder, and a browser opens no response that says so.
  return page && new Response(page.body, page);
}

/**
 * The page is asked for first, so that a new build shows at once. Its files never change.
 * @param {Request} request
 */
async function answer(request) {
  if (request.mode !== "navigate") return (await kept(request)) ?? fetch(request);
  const spare = await standIn(new URL(request.url));
  if (!spare) return fetch(request);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((over) => setTimeout(over, PAGE_TIMEOUT));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), timeout]);
  return fresh?.ok || fresh?.type === "opaqueredirect" ? fresh : spare;
}

worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
