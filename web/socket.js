// The game's WebSockets, by number.

import { send, sendNow } from "./queue.js";

/** `protocol::MAX_SERVER_FRAME`. A browser cannot refuse a larger frame, but the game need not read it. */
const LARGEST = 64 * 1024;

/** @type {Map<number, WebSocket>} */
const sockets = new Map();
let opened = 0;

/** @type {WebSocket | undefined} */
let early;

/** Opens an invite's socket while the game is still on its way, since that takes up to three round trips. */
export function connectEarly() {
  const code = new URLSearchParams(location.search).get("join");
  if (code) early = new WebSocket(`${location.origin.replace("http", "ws")}/ws?room=${encodeURIComponent(code)}`);
}

/** @param {string} url */
function takeEarly(url) {
  const line = early;
  early = undefined;
  if (line?.url === url && line.readyState <= WebSocket.OPEN) return line;
  line?.close();
}

/** @param {string} url @returns {number} the number that its events carry */
export function connect(url) {
  const number = (opened += 1);
  /** @param {string | { text: string }} event */
  const report = (event) => sendNow({ socket: [number, event] });
  try {
    const line = takeEarly(url) ?? new WebSocket(url);
    sockets.set(number, line);
    if (line.readyState === WebSocket.OPEN) send({ socket: [number, "opened"] });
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
