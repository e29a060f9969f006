// Runs the program in `thinker/lib.rs`.

/**
 * @param {WebAssembly.Module} code
 * @returns {Promise<(request: string) => string>} the reply to a request, both as JSON
 */
export async function startThinker(code) {
  let request = new Uint8Array();
  let reply = "";
  const page = {
    /** @param {number} pointer */
    read_request: (pointer) => new Uint8Array(memory.buffer).set(request, pointer),
    /** @param {number} pointer @param {number} length */
    send_reply: (pointer, length) => (reply = new TextDecoder().decode(new Uint8Array(memory.buffer, pointer, length))),
  };
  const { exports } = await WebAssembly.instantiate(code, { page });
  const { memory, think } = /** @type {{ memory: WebAssembly.Memory, think(length: number): void }} */ (exports);
  return (text) => {
    request = new TextEncoder().encode(text);
    think(request.length);
    return reply;
  };
}
