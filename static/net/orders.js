// The commands that a seat has given, until each has its answer. They go out in order, and each acts once.

const RETRY_MS = 700;

/**
 * @typedef {object} Order
 * @property {Command} command
 * @property {(refusal: string | null) => void} done
 * @property {() => boolean} stillWanted asked before a resend: the table may have moved on
 * @property {number} [id]
 * @property {boolean} [isSent]
 */

export class Orders {
  /** @type {Order[]} */
  open = [];
  #lastId = 0;
  #isResting = false;
  #write;

  /** @param {(frame: object) => void} write */
  constructor(write) {
    this.#write = write;
  }

  /** Each waits for the answer to the one before, unless a timed move is waiting: that may be in a race. */
  sendNext() {
    const { open } = this;
    for (let index = 0; index < open.length && !this.#isResting; ) {
      const order = open[index];
      if (order.isSent) index++;
      else if (index && !open.slice(index).some(({ command }) => command.at)) return;
      else if (!order.stillWanted()) open.splice(index, 1)[0].done("too_late");
      else {
        order.id ??= ++this.#lastId;
        order.isSent = true;
        this.#write({ ...order.command, id: order.id });
      }
    }
  }

  /** What has been sent may not have arrived. */
  unsend() {
    for (const order of this.open) order.isSent = false;
  }

  /** @param {number} ack */
  acknowledge(ack) {
    this.#lastId = Math.max(this.#lastId, ack);
    while (Number(this.open[0]?.id) <= ack) this.open.shift()?.done(null);
  }

  /** @param {Sent.Refusal} refusal @param {() => void} retry @returns {boolean} whether the store is down */
  refuse({ id, code, why }, retry) {
    const first = this.open[0]?.id;
    if (!first || (id ?? first) !== first) return false;
    this.#isResting = code === "store_unavailable";
    if (!this.#isResting) this.open.shift()?.done(why ?? code);
    else
      setTimeout(() => {
        this.#isResting = false;
        this.unsend();
        retry();
      }, RETRY_MS);
    return this.#isResting;
  }
}
