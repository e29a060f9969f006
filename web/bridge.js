// The calls that `src/platform/web.rs` makes, in the page and in the worker.

/**
 * @param {Record<string, (request: any) => unknown>} host a method for each request
 * @param {() => WebAssembly.Memory} memory
 */
export function bridge(host, memory) {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  let reply = new Uint8Array();
  return {
    /** @param {number} pointer @param {number} length */
    host_request(pointer, length) {
      const request = JSON.parse(decoder.decode(new Uint8Array(memory().buffer, pointer, length)));
      let result;
      try {
        result = { Ok: host[request.method](request) ?? null };
      } catch (error) {
        result = { Err: String(error) };
      }
      reply = encoder.encode(JSON.stringify(result));
      return reply.length;
    },
    /** @param {number} pointer */
    host_reply: (pointer) => new Uint8Array(memory().buffer).set(reply, pointer),
  };
}
