// Whether the page came from a server, or from a plain file host or a friend's phone. At
// `public-url` a server answers with the address that it puts in its links, and a phone with `nearby`.

/** The last answer, which stands while offline. It is empty for a file host. */
const KEY = "alkkagi/public-url";

const PHONE = "nearby";
/** How long a first visit waits for the answer, in milliseconds. */
const PATIENCE = 3000;

export const ownSite = new URL(".", document.baseURI);

const pageName = /^[^/]+\.html?$/i.exec(location.pathname.slice(ownSite.pathname.length));
/** The page keeps its file's name if it was opened by that, since some hosts have no page for a folder. */
export const ownPage = new URL(pageName ? `./${pageName[0]}` : ".", ownSite);

/** @type {string | null} */
let answer = null;

/** A server cannot be under a path. Until it is known to be missing, there is taken to be one. */
export const ownServer = () => (ownSite.pathname === "/" && answer !== "" && !isFromPhone() ? location.origin : null);

export const isFromPhone = () => answer === PHONE;

export const publicAddress = () => (isFromPhone() ? null : answer || null);

async function ask() {
  const response = await fetch("public-url");
  // A proxy whose server is down says nothing of whether there is one.
  if (response.status >= 500) return;
  const text = await response.text();
  answer = response.ok && (text === PHONE || /^https?:\/\/\S+$/.test(text)) ? text : "";
  localStorage.setItem(KEY, answer);
}

/** The game reads its server once, as it starts. A later visit goes by the last answer, and does not wait. */
export async function findServer() {
  if (ownSite.pathname !== "/") return;
  const asked = ask().catch(() => {});
  try {
    answer = localStorage.getItem(KEY);
  } catch {
    // The browser blocks storage.
  }
  if (answer === null) await Promise.race([asked, new Promise((done) => setTimeout(done, PATIENCE))]);
}
