// Some file hosts give this page at an address that is not in its folder: the folder's own with no
// slash at its end, or any that they do not know. Its files are then looked for in the wrong place.
// scripts/build-web puts this script inside the page, since no other can load.

/** @param {string} folder */
async function hasGame(folder) {
  const style = document.querySelector("link[rel=stylesheet]")?.getAttribute("href");
  const response = await fetch(location.origin + folder + style);
  return response.ok && !(await response.text()).startsWith("<");
}

/**
 * It does not go to the folder's address, since the host may send it straight back.
 * @param {string} folder
 */
function loadFrom(folder) {
  history.replaceState(history.state, "", location.origin + folder + location.search + location.hash);
  for (const old of document.querySelectorAll("link, img, script[src]")) {
    const fresh = document.createElement(old.localName);
    for (const { name, value } of old.attributes) fresh.setAttribute(name, value);
    old.replaceWith(Object.assign(fresh, { async: false }));
  }
}

addEventListener("DOMContentLoaded", async () => {
  if (typeof importObject !== "undefined") return;
  for (const names = location.pathname.replace(/\/+$/, "").split("/"); names.length > 0; names.pop()) {
    const folder = `${names.join("/")}/`;
    if (await hasGame(folder).catch(() => false)) return loadFrom(folder);
  }
  document.getElementById("download")?.remove();
  document.getElementById("no-download")?.removeAttribute("hidden");
});
