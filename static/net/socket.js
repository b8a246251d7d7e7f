// One seat's connection to the server. It reconnects by itself, and delivers commands in order, each once.

import { address, SITE } from "../lib/site.js";
import { sleep } from "../lib/time.js";
import { codeOf, request } from "./api.js";

const FINAL_CLOSES = new Map([
  [4401, "bad_token"],
  [4403, "removed"],
  [4404, "no_such_room"],
  [4409, "taken_over"],
  [4500, "room_unreadable"],
]);
const FINAL_REASONS = ["left", "seat_moved", "too_many_spectators", "private", "party", "role_moved"];
const WAKINGS = ["visibilitychange", "online", "pageshow"];
// Quick at first, since another node or a restarted one is most likely there.
const RETRY_MS = [60, 60, 60, 60, 60, 60, 100, 100, 100, 200, 200, 400, 800, 1600];
const QUIET_MS = 8000;
const ANSWER_MS = 5000;
const SUSPICION_MS = 4500;
const CUT_OFF = 1006; // any other closing code came over a working socket

/**
 * @typedef {"" | "reconnecting" | "blocked" | "moved" | "store_down"} Trouble
 *
 * @typedef {object} Order
 * @property {Command} command
 * @property {(refusal: string | null) => void} done
 * @property {() => boolean} stillWanted asked before a resend: the table may have moved on
 * @property {number} [id]
 *
 * @typedef {object} Listener
 * @property {(view: View, first: boolean) => void} view `first` on each new socket
 * @property {(trouble: any) => void} trouble
 * @property {(why: string) => void} ended
 * @property {{screen?: string, news: (news: PartyNews) => void}} [party] for a party's socket, which brings no views
 */

/** @param {string} code */
const addressOf = (code) => address(`/ws/${encodeURIComponent(code)}`).replace("http", "ws");

/** @type {WebSocket | null} */
let early = null;

/** Opens the socket while a seat is still being asked for, which saves a round trip. @param {string} code */
export function openEarly(code) {
  early?.close();
  early = new WebSocket(addressOf(code));
}

/** @param {string} code */
function socketFor(code) {
  const socket = early;
  early = null;
  if (socket?.url === addressOf(code) && socket.readyState <= WebSocket.OPEN) return socket;
  socket?.close();
  return new WebSocket(addressOf(code));
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Order[]} */
  #orders = [];
  #lastId = 0;
  #failures = 0;
  #ready = false;
  #awaited = false;
  #timer = 0;
  /** @type {{cause: Trouble} | null} from the try to connect until anything arrives */
  #silence = null;
  /** @type {View | undefined} the last one, since a lean view leaves out `room` and `may` while they are the same */
  #view;
  // A phone that wakes may hold a socket that only looks open.
  #onWaking = () => document.hidden || this.#probe(1500);

  /** @param {string} code @param {string | undefined} token @param {Listener} listener
   * @param {string} [screen] a member's pass, with which a spectator may watch a private room */
  constructor(code, token, listener, screen) {
    this.screen = screen;
    this.code = code;
    this.token = token;
    this.listener = listener;
    for (const name of WAKINGS) addEventListener(name, this.#onWaking);
    this.#connect();
  }

  /** @param {Order} order */
  send(order) {
    this.#orders.push(order);
    this.#sendNext();
  }

  close() {
    for (const name of WAKINGS) removeEventListener(name, this.#onWaking);
    this.#drop();
    this.#silence = null;
  }

  /** Sockets are blocked if the room answers requests twice running, and none has got through in between.
   * If it fails twice to answer, at an address that does not last, the server has most likely got another. */
  async #explainSilence() {
    /** @type {{cause: Trouble}} */
    const silence = { cause: "reconnecting" };
    this.#silence = silence;
    for (let before; ; ) {
      await sleep(SUSPICION_MS);
      if (this.#silence !== silence) return;
      const path = `/${this.listener.party ? "parties" : "rooms"}/${this.code}`;
      const answer = await request(path, undefined, this.token).then(() => "ok", codeOf);
      if (this.#silence !== silence) return;
      if (answer !== before) silence.cause = "reconnecting";
      else if (answer === "ok") silence.cause = "blocked";
      else if (answer === "offline" && SITE.fleeting && navigator.onLine) silence.cause = "moved";
      this.listener.trouble(silence.cause);
      // A try that began while the network was down may hang, and proves nothing.
      if (answer === "ok" && before !== "ok") this.#reconnect();
      before = answer;
    }
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #connect() {
    if (!this.#silence) this.#explainSilence();
    const { party } = this.listener;
    const socket = party ? new WebSocket(`${addressOf(this.code)}/party`) : socketFor(this.code);
    const hello = { type: "hello", token: this.token, lean: true, screen: party?.screen ?? this.screen };
    const greet = () => socket.send(JSON.stringify(hello));
    if (socket.readyState === WebSocket.OPEN) greet();
    else socket.onopen = greet;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      const why = FINAL_REASONS.includes(reason) ? reason : FINAL_CLOSES.get(code);
      if (code !== CUT_OFF) this.#silence = null;
      if (!why) return this.#reconnect();
      this.close();
      this.listener.ended(why);
    };
    this.#socket = socket;
    this.#after(ANSWER_MS * 2, () => this.#reconnect());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#ready = this.#awaited = false;
  }

  #reconnect() {
    this.#drop();
    this.listener.trouble(this.#silence?.cause ?? "reconnecting");
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] * (0.5 + Math.random() / 2), () =>
      this.#connect(),
    );
  }

  /** @param {number} patience */
  #probe(patience) {
    if (this.#ready) this.#write({ type: "ping" }, patience);
    else if (!this.#socket) this.#connect();
  }

  /** @param {object} frame @param {number} patience */
  #write(frame, patience) {
    // A socket is closing for a while before it says so. An order then waits for the next one.
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
    this.#after(patience, () => this.#reconnect());
  }

  #sendNext() {
    while (this.#ready && !this.#awaited && this.#orders.length) {
      const order = this.#orders[0];
      if (!order.stillWanted()) {
        this.#finish("too_late");
        continue;
      }
      order.id ??= ++this.#lastId;
      this.#awaited = true;
      this.#write({ ...order.command, id: order.id }, ANSWER_MS);
    }
  }

  /** @param {string | null} refusal */
  #finish(refusal) {
    this.#awaited = false;
    this.#orders.shift()?.done(refusal);
  }

  /** @param {Frame | PartyNews} frame */
  #receive(frame) {
    this.#silence = null;
    this.#after(QUIET_MS, () => this.#probe(ANSWER_MS));
    const id = this.#orders[0]?.id;
    if (frame.type === "state") {
      const first = !this.#ready;
      this.#ready = true;
      this.#failures = 0;
      this.#lastId = Math.max(this.#lastId, frame.ack);
      this.#view = /** @type {View} */ ({ ...this.#view, ...frame });
      this.listener.trouble("");
      this.listener.view(this.#view, first);
      if (id && frame.ack >= id) this.#finish(null);
    } else if (frame.type === "party" || frame.type === "progress") {
      this.#ready = true;
      this.#failures = 0;
      this.listener.trouble("");
      this.listener.party?.news(frame);
    } else if (frame.type === "refused" && id && (frame.id ?? id) === id) {
      if (frame.code === "store_unavailable") {
        this.listener.trouble("store_down");
        this.#retrySoon();
      } else this.#finish(frame.why ?? frame.code);
    }
    this.#sendNext();
  }

  #retrySoon() {
    const [order] = this.#orders;
    setTimeout(() => {
      if (this.#orders[0] !== order) return;
      this.#awaited = false;
      this.#sendNext();
    }, 700);
  }
}
