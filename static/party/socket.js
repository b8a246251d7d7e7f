// The one line on which a party's news come: the socket of the room that the page is in, or else one of its own.

import { Connection, isFinal } from "../net/socket.js";
import { roomSocket } from "../room/connection.js";

const RETRY_MS = 1500;

/** @typedef {{party: string, token?: string, organiser?: string, screen?: string}} Wish
 * @typedef {{news: (news: PartyNews) => void, trouble: (trouble: any) => void, ended: (why: string) => void}} Listener */

/** @type {{wish: string, socket: WebSocket | undefined, close: () => void} | null} */
let line = null;

/** @param {Wish} wish @param {Listener} listener */
function onItsOwn({ party, token, ...hello }, { news, trouble, ended }) {
  const connection = new Connection(party, token, { party: { hello, news }, view() {}, trouble, ended });
  return () => connection.close();
}

/** @param {WebSocket} socket @param {Wish} wish @param {Listener} listener */
function withRoom(socket, wish, listener) {
  let retry = 0;
  /** @param {Partial<Wish>} wanted */
  function follow(wanted) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "follow", ...wanted }));
  }
  /** @param {MessageEvent} message */
  function receive({ data }) {
    if (!/^\{"type":"(party|progress|unfollowed)"/.test(data)) return; // so that no move is parsed twice
    const frame = JSON.parse(data);
    if (frame.type !== "unfollowed") listener.news(frame);
    else if (isFinal(frame.reason)) listener.ended(frame.reason);
    else retry = setTimeout(follow, RETRY_MS, wish);
  }
  socket.addEventListener("message", receive);
  follow(wish);
  return () => {
    clearTimeout(retry);
    socket.removeEventListener("message", receive);
    follow({});
  };
}

export function hangUp() {
  line?.close();
  line = null;
}

/** It waits while a room's socket is being opened. @param {Wish | null} wish @param {Listener} listener */
export function listen(wish, listener) {
  const socket = roomSocket();
  if (line?.wish === JSON.stringify(wish) && line.socket === socket) return;
  hangUp();
  if (!wish || socket === null) return;
  const close = socket ? withRoom(socket, wish, listener) : onItsOwn(wish, listener);
  line = { wish: JSON.stringify(wish), socket, close };
}
