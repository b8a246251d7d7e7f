// The peer: a minimal shedding game for four on boardgame.io, in memory.

const { Server, SocketIO } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

// A card is a number: its colour is card % 4, and its rank card >> 3.
const fits = (card, top) => card % 4 === top % 4 || card >> 3 === top >> 3;

function deal(random) {
  const draw = random.Shuffle([...Array(108).keys()]);
  return { hands: [0, 1, 2, 3].map(() => draw.splice(-7)), discard: draw.splice(-1), draw };
}

const game = {
  name: "cards",
  disableUndo: true,
  setup: ({ random }) => deal(random),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play({ G, playerID, random }, card) {
      const hand = G.hands[playerID];
      if (!hand.includes(card) || !fits(card, G.discard.at(-1))) return INVALID_MOVE;
      if (hand.length === 1) return deal(random);
      G.discard.push(...hand.splice(hand.indexOf(card), 1));
    },
    draw({ G, playerID, random }) {
      if (!G.draw.length) G.draw = random.Shuffle(G.discard.splice(0, G.discard.length - 1));
      G.hands[playerID].push(...G.draw.splice(-1));
    },
  },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    counts: G.hands.map((hand) => hand.length),
    top: G.discard.at(-1),
  }),
};

const transport = new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } });
Server({ games: [game], origins: false, transport }).app.listen(Number(process.argv[2]), "127.0.0.1");
