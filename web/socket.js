// The game's WebSockets, by number.

import { send, sendNow } from "./queue.js";

/** `protocol::MAX_SERVER_FRAME`. A browser cannot refuse a larger frame, but the game need not read it. */
const LARGEST = 64 * 1024;

/** @type {Map<number, WebSocket>} */
const sockets = new Map();
let opened = 0;

/** @param {string} url @returns {number} the number that its events carry */
export function connect(url) {
  const number = (opened += 1);
  /** @param {string | { text: string }} event */
  const report = (event) => sendNow({ socket: [number, event] });
  try {
    const line = new WebSocket(url);
    sockets.set(number, line);
    line.onopen = () => report("opened");
    line.onclose = () => report("closed");
    line.onmessage = ({ data }) => (typeof data === "string" && data.length <= LARGEST ? report({ text: data }) : line.close());
  } catch {
    // A page on HTTPS may not open a plain socket.
    send({ socket: [number, "closed"] });
  }
  return number;
}

/** @param {number} number @param {string} text */
export function transmit(number, text) {
  const socket = sockets.get(number);
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

/** @param {number} number */
export function disconnect(number) {
  sockets.get(number)?.close();
  sockets.delete(number);
}
