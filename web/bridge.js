// The calls that `src/platform/web.rs` makes.

/**
 * @param {Record<string, (request: any) => unknown>} host a method for each request
 * @param {() => WebAssembly.Memory} memory
 */
export function bridge(host, memory) {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  return {
    /** @param {number} pointer @param {number} length */
    host_request(pointer, length) {
      const request = JSON.parse(decoder.decode(new Uint8Array(memory().buffer, pointer, length)));
      try {
        const result = host[request.method](request);
        // A file's bytes go as they are.
        reply = result instanceof Uint8Array ? result : encoder.encode(JSON.stringify({ Ok: result ?? null }));
      } catch (error) {
        reply = encoder.encode(JSON.stringify({ Err: String(error) }));
      }
      return reply.length;
    },
    /** @param {number} pointer */
    host_reply: (pointer) => new Uint8Array(memory().buffer).set(reply, pointer),
  };
}
