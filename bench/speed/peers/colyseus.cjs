// The same minimal game as peer.cjs, on Colyseus, in memory. Each move is patched at once.

const { Room, Server } = require("@colyseus/core");
const { schema, StateView } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");

const fits = (card, top) => card % 4 === top % 4 || card >> 3 === top >> 3;

function shuffled(cards) {
  for (let index = cards.length - 1; index > 0; index--) {
    const other = Math.floor(Math.random() * (index + 1));
    [cards[index], cards[other]] = [cards[other], cards[index]];
  }
  return cards;
}

const Seat = schema({ count: "uint8", hand: { array: "uint8", view: true } });
const State = schema({ top: "uint8", turn: "uint8", seats: [Seat] });

class Cards extends Room {
  onCreate() {
    this.maxClients = 4;
    this.state = new State({ turn: 0 });
    for (let seat = 0; seat < 4; seat++) this.state.seats.push(new Seat());
    this.deal();
    this.patchRate = 0;
    // The load cannot read patches, so it sends a random number, and that picks among the cards that fit.
    this.onMessage("move", (client, pick) => {
      if (client.userData !== this.state.turn) return;
      this.move(this.state.seats[this.state.turn], pick);
      this.state.turn = (this.state.turn + 1) % 4;
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    client.userData = this.clients.length - 1;
    client.view = new StateView();
    client.view.add(this.state.seats[client.userData]);
  }

  deal() {
    this.draw = shuffled([...Array(108).keys()]);
    for (const seat of this.state.seats) {
      seat.hand.clear();
      seat.hand.push(...this.draw.splice(-7));
      seat.count = 7;
    }
    this.discard = this.draw.splice(-1);
    this.state.top = this.discard[0];
  }

  move(seat, pick) {
    const fitting = seat.hand.filter((card) => fits(card, this.state.top));
    if (fitting.length && seat.count === 1) return this.deal();
    if (fitting.length) {
      this.state.top = fitting[pick % fitting.length];
      this.discard.push(...seat.hand.splice(seat.hand.indexOf(this.state.top), 1));
    } else {
      if (!this.draw.length) this.draw = shuffled(this.discard.splice(0, this.discard.length - 1));
      seat.hand.push(...this.draw.splice(-1));
    }
    seat.count = seat.hand.length;
  }
}

const http = require("node:http").createServer((_, answer) => answer.end());
const server = new Server({ transport: new WebSocketTransport({ server: http, pingInterval: 10_000 }), greet: false });
server.define("cards", Cards);
server.listen(Number(process.argv[2]), "127.0.0.1");
