// Several seats on one device. Each has its own socket, and to the page they are one connection with one view.

import { dropSeat, letSeatGo } from "../net/seats.js";
import { Connection } from "../net/socket.js";
import { may, me, playerOf, seated } from "../store/queries.js";
import { newToken } from "../store/storage.js";
import { Passing } from "./passing.js";

const ONE_SEAT_IS_GONE = ["bad_token", "removed", "left", "seat_moved"];

/** @typedef {import("../net/orders.js").Order} Order
 * @typedef {{socket: Connection, token: string, view?: View, events: RoomEvent[], trouble: string}} Seat */

export class SharedConnection {
  /** @type {Seat[]} */
  #seats;
  #passing;
  #listener;
  #code;
  #hadGap = false;
  #declared = "";
  /** Orders and answers that came ahead of their view. @type {(() => void)[]} */
  #waiting = [];

  /** @param {string} code @param {string[]} tokens @param {import("../net/socket.js").Listener} listener */
  constructor(code, tokens, listener) {
    this.#code = code;
    this.#listener = listener;
    this.#passing = new Passing(listener.view);
    this.#seats = tokens.map((token) => {
      const socket = new Connection(code, token, {
        view: (view, first) => this.#hear(seat, view, first),
        trouble: (trouble) => this.#noteTrouble(seat, trouble),
        ended: (why) => this.#lose(seat, why),
      });
      /** @type {Seat} */
      const seat = { socket, token, events: [], trouble: "" };
      return seat;
    });
  }

  get token() {
    return this.#inFront()?.token;
  }

  get socket() {
    return this.#seats[0]?.socket.socket;
  }

  /** @param {string} id */
  tokenOf(id) {
    return this.#seatOf(id)?.token;
  }

  /** @param {Order} order @param {string} [as] the player who gives it, where the page knows that */
  send(order, as) {
    if (this.#seats.some(({ view }) => !view)) {
      this.#waiting.push(() => this.send(order, as));
      return;
    }
    /** @param {string | null} refusal */
    const done = (refusal) => (this.#isInStep() ? order.done(refusal) : this.#waiting.push(() => order.done(refusal)));
    const senders = as ? [this.#seatOf(as)] : this.#sendersOf(order.command);
    for (const seat of senders) seat?.socket.send({ ...order, done });
  }

  /** Shows the cards of the person whom the cover names. */
  lift() {
    this.#passing.lift();
  }

  close() {
    for (const { socket } of this.#seats) socket.close();
    this.#passing.stop();
  }

  /** @param {string | null | undefined} id */
  #seatOf(id) {
    return id ? this.#seats.find(({ view }) => view?.you === id) : undefined;
  }

  #inFront() {
    return this.#seatOf(this.#passing.you) ?? this.#seats[0];
  }

  /** The person in front gives a command, unless only another may.
   * @param {Command} command @returns {Seat[]} */
  #sendersOf({ type, target }) {
    const front = this.#inFront();
    const room = front?.view?.room;
    if (!room) return [front];
    const frontFirst = [...new Set([front, ...this.#seats])];
    /** @param {(player: Player) => unknown} test */
    const those = (test) =>
      frontFirst.filter(({ view }) => {
        const player = view && me(view);
        return player && test(player);
      });
    if (type === "ready") return this.#seats;
    if (type === "back") return those((player) => player.stand_in);
    if (type !== "catch") return [frontFirst.find(({ view }) => view && may(view, type)) ?? front];
    const caught = seated(room)[Number(target)];
    /** @param {Player} player */
    const isRival = ({ seat, team }) =>
      seat !== null && front.view?.game?.counts[seat] && (team ?? seat) !== (caught?.team ?? target);
    return [those(isRival)[0] ?? front];
  }

  /** @param {Seat} seat @param {View} view @param {boolean} first */
  #hear(seat, view, first) {
    seat.view = view;
    seat.events.push(...view.events);
    this.#hadGap ||= first;
    this.#showIfInStep();
  }

  #isInStep() {
    return this.#seats.every(({ view }) => view && view.version === this.#seats[0].view?.version);
  }

  /** Once all seats have the same version, each has heard the same events, or fewer if it was cut off. */
  #showIfInStep() {
    if (!this.#isInStep()) return;
    const views = this.#seats.flatMap(({ view }) => view ?? []);
    const [events] = this.#seats.map((seat) => seat.events.splice(0)).sort((a, b) => b.length - a.length);
    this.#passing.follow(views, events, this.#hadGap);
    this.#hadGap = false;
    this.#declare(views);
    this.#endWaiting();
  }

  #endWaiting() {
    for (const goOn of this.#waiting.splice(0)) goOn();
  }

  /** Tells the table who shares this device. @param {View[]} views */
  #declare(views) {
    const ids = views.map(({ you }) => `${you}`).sort();
    const [first, ...others] = ids;
    const isKnown = `${[...(playerOf(views[0].room, first)?.shares ?? [])].sort()}` === `${others}`;
    if (isKnown || this.#declared === `${ids}`) return;
    this.#declared = `${ids}`;
    const command = { type: "share_device", device: newToken() };
    for (const { socket } of this.#seats) socket.send({ command, done() {}, stillWanted: () => true });
  }

  /** @param {Seat} seat @param {string} trouble */
  #noteTrouble(seat, trouble) {
    seat.trouble = trouble;
    this.#listener.trouble(this.#seats.find((one) => one.trouble)?.trouble ?? "");
  }

  /** @param {Seat} seat @param {string} why */
  #lose(seat, why) {
    const code = this.#code;
    if (ONE_SEAT_IS_GONE.includes(why)) {
      letSeatGo({ code, token: seat.token }, why);
      this.#seats = this.#seats.filter((one) => one !== seat);
      if (this.#seats.length) {
        this.#noteTrouble(seat, "");
        return this.#showIfInStep();
      }
    }
    if (why === "no_such_room") for (const { token } of this.#seats) dropSeat({ code, token });
    this.close();
    this.#listener.ended(seat.view?.events.some(({ type }) => type === "deleted") ? "deleted" : why);
    this.#endWaiting();
  }
}
