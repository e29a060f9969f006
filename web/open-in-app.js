// Offers a move or a player's progress to the installed app, before the game here takes it in. A phone
// hands over by itself only the links of the app's own server, and a chat's own browser none at all.

const offer = /** @type {HTMLElement} */ (document.getElementById("offer"));
const [toApp, toBrowser] = offer.querySelectorAll("a");
const stay = /** @type {HTMLElement} */ (offer.querySelector("button"));

const { userAgent, maxTouchPoints } = navigator;
/** An iPad says that it is a Mac. */
const isPhone = /Android|iPhone|iPad/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
/** On the home screen, this page is the player's app. */
const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** @param {string} link */
function appLink(link) {
  const text = link.replace(/%23/g, "#").replace(/%3d/gi, "=");
  // A file host's folder may be named `play` too, so its form comes first.
  const [, kind = "", data] = /#(\w+)=(.+)/.exec(text) ?? /\/(\w+)\/*(?:\?[^#]*)?#(.+)/.exec(text) ?? [];
  return /^(play|progress)$/i.test(kind) ? `alkkagi://${kind.toLowerCase()}#${data}` : undefined;
}

/**
 * Settles if the player chooses to stay here. Undefined if there is nothing to offer.
 * @param {string} link
 * @returns {Promise<void> | undefined}
 */
export function offerApp(link) {
  const inApp = isPhone && !isInstalled && appLink(link);
  if (!inApp) return undefined;
  toApp.href = inApp;
  toBrowser.href = `kakaotalk://web/openExternal?url=${encodeURIComponent(link)}`;
  toBrowser.hidden = !userAgent.includes("KAKAOTALK");
  offer.hidden = false;
  return new Promise((chosen) => {
    stay.addEventListener("click", () => {
      offer.hidden = true;
      chosen();
    }, { once: true });
  });
}
