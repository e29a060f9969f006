// Where this build's code is. The page's scripts are not modules, which a browser refuses from a host
// that gives them the wrong type, so there is no `import.meta`.

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {string} name */
export const codeFile = (name) => new URL(name, src);
