// Where this build's code is. The page's scripts are not modules, which a browser refuses from a host
// that gives them the wrong type, so there is no `import.meta`.

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {string} name */
export const codeFile = (name) => new URL(name, src);

/**
 * A browser compiles a file as it arrives only if the host has named its type exactly.
 * @param {Response} response
 */
export async function compile(response) {
  const isNamed = response.headers.get("content-type") === "application/wasm";
  return isNamed ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}
