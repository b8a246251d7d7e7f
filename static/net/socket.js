// One seat's connection to the server. It notices a dead line, and reconnects by itself.

import { address, SITE } from "../lib/site.js";
import { sleep } from "../lib/time.js";
import { codeOf, request } from "./api.js";
import { Orders } from "./orders.js";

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
// With a ping and a new socket, these bring a silent line back within 4 s, or 2.5 s of a tap.
const [QUIET_MS, ANSWER_MS] = [3100, 1200];
const [SPARES, SPARE_MS] = [3, 1500];
const CONNECT_MS = 10000;
const DRIFT_MS = 100;
const SUSPICION_MS = 4500;
const CUT_OFF = 1006; // any other closing code came over a working socket

/**
 * @typedef {"" | "reconnecting" | "blocked" | "moved" | "store_down"} Trouble
 *
 * @typedef {object} Listener
 * @property {(view: View, first: boolean) => void} view `first` on each new socket
 * @property {(trouble: any) => void} trouble
 * @property {(why: string) => void} ended
 * @property {{hello: object, news: (news: PartyNews) => void}} [party] for a party's socket, which brings no views
 */

/** @param {string} reason for which the server has ended something */
export const isFinal = (reason) => [...FINAL_REASONS, ...FINAL_CLOSES.values()].includes(reason);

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

/** @param {WebSocket | null} socket */
function hangUp(socket) {
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {WebSocket | null} opened beside one that may be dead */
  #spare = null;
  #orders = new Orders((frame) => this.#write(frame));
  #failures = 0;
  #ready = false;
  #isClosed = false;
  #askedAt = 0;
  #tripMs = 0;
  #clockOffset = Infinity;
  #timer = 0;
  /** @type {{cause: Trouble} | null} from the try to connect until anything arrives */
  #silence = null;
  /** @type {View | undefined} the last one, since a lean view leaves out `room` and `may` while they are the same */
  #view;
  // A phone that wakes may hold a socket that only looks open.
  #onWaking = () => document.hidden || this.#ping();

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

  /** @param {import("./orders.js").Order} order */
  send(order) {
    // Further taps must not put off the ping.
    if (this.#orders.open.push(order) === 1) this.#sendNext();
    else if (this.#ready) this.#orders.sendNext();
  }

  /** Null while there is none that works, and undefined once there will be none. */
  get socket() {
    return this.#ready ? this.#socket : this.#isClosed ? undefined : null;
  }

  close() {
    this.#isClosed = true;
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

  #open() {
    return this.listener.party ? new WebSocket(`${addressOf(this.code)}/party`) : socketFor(this.code);
  }

  #connect(socket = this.#open()) {
    if (!this.#silence) this.#explainSilence();
    const { token, screen, listener } = this;
    const greet = () => this.#ask({ type: "hello", token, lean: true, timed: true, screen, ...listener.party?.hello });
    this.#socket = socket;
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
    this.#after(CONNECT_MS, () => this.#reconnect());
  }

  #drop() {
    clearTimeout(this.#timer);
    [this.#socket, this.#spare].forEach(hangUp);
    this.#socket = this.#spare = null;
    this.#ready = false;
    this.#orders.unsend();
  }

  #reconnect() {
    this.#drop();
    this.listener.trouble(this.#silence?.cause ?? "reconnecting");
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] * (0.5 + Math.random() / 2), () =>
      this.#connect(),
    );
  }

  /** A socket is closing for a while before it says so. An order then waits for the next one. @param {object} frame */
  #write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** @param {object} frame whose answer times the line */
  #ask(frame) {
    this.#askedAt = Date.now();
    this.#write(frame);
  }

  /** Until the next frame, or else the next ping. */
  #listen() {
    this.#after(this.#orders.open.length ? ANSWER_MS + this.#tripMs : QUIET_MS, () => this.#ping());
  }

  #ping() {
    if (!this.#socket) this.#connect();
    if (!this.#ready || this.#askedAt) return;
    this.#ask({ type: "ping", at: Date.now() + this.#clockOffset });
    this.#after(100 + 1.5 * this.#tripMs, () => this.#openSpare(SPARES));
  }

  /** A new socket takes longer to open than a ping to be answered. So it wins only against a dead line,
   * however slow a live one is. @param {number} tries */
  #openSpare(tries) {
    hangUp(this.#spare);
    if (!tries) return this.#reconnect();
    const spare = this.#open();
    this.#spare = spare;
    spare.onclose = () => this.#reconnect();
    spare.onopen = () => {
      this.#spare = null;
      this.#drop();
      this.listener.trouble("reconnecting");
      this.#connect(spare);
    };
    this.#after(SPARE_MS + 3 * this.#tripMs, () => {
      this.listener.trouble("reconnecting");
      this.#openSpare(tries - 1);
    });
  }

  /** @param {Frame | PartyNews} frame */
  #receive(frame) {
    const first = !this.#ready;
    if (this.#askedAt && (first || frame.type === "pong"))
      this.#tripMs = Math.min(Date.now() - this.#askedAt, SPARE_MS);
    if (this.#spare) this.listener.trouble("");
    hangUp(this.#spare);
    this.#silence = this.#spare = null;
    this.#askedAt = 0;
    if ("now" in frame) this.#followClock(frame.now, frame.type === "state");
    if (frame.type === "probe") this.#write({ type: "echo" });
    else if (frame.type === "refused") {
      if (this.#orders.refuse(frame, () => this.#sendNext())) this.listener.trouble("store_down");
    } else if (frame.type !== "pong") {
      this.#ready = true;
      this.#failures = 0;
      this.listener.trouble("");
      if (frame.type === "state") {
        this.#view = /** @type {View} */ ({ ...this.#view, ...frame });
        this.listener.view(this.#view, first);
        this.#orders.acknowledge(frame.ack);
      } else this.listener.party?.news(frame);
    }
    this.#sendNext();
  }

  /** The first view, or one that comes later or sooner than the last, may mean another lag.
   * The server measures it once told.
   * @param {number} now @param {boolean} tells */
  #followClock(now, tells) {
    const offset = now - Date.now();
    if (tells && Math.abs(offset - this.#clockOffset) > DRIFT_MS) this.#write({ type: "ping", at: now });
    this.#clockOffset = offset;
  }

  #sendNext() {
    if (!this.#ready) return;
    this.#orders.sendNext();
    if (this.#ready && !this.#askedAt) this.#listen();
  }
}
