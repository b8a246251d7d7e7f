// Who is in front of a shared device, and so which of its seats' views the page gets. Under the cover it gets
// a spectator's, so that no part of the page has a hand to give away.

import { arm } from "../room/connection.js";
import { forgetSpoken } from "../room/screen-reader.js";
import { isMyTurn, me } from "../store/queries.js";
import { recall } from "../store/storage.js";
import { set, state } from "../store/store.js";

const LAST_LOOK_MS = 1200; // after a move: time for "UNO!", and longer than any double tap
const NOBODY = "-";

/** @param {View} view */
const holdsCards = ({ game }) => Boolean(game?.hand.length) && !game?.out.includes(Number(game.seat));

/** How many turns away a seat is. @param {View} view */
function distance({ game }) {
  const seats = game?.counts.length ?? 1;
  return ((Number(game?.seat) - Number(game?.turn)) * Number(game?.direction) + seats) % seats;
}

/** @param {Room} room */
const isCovering = ({ rules }) => recall().covers && rules.open_hands !== "all";

export class Passing {
  /** The player whom the page shows, or whom the cover names. */
  you = "";
  /** @type {View[]} */
  #views = [];
  #heardAt = 0;
  /** The player who has last shown their cards in this round. */
  #front = "";
  /** Whose cards are on the page. */
  #showing = NOBODY;
  #lookEnds = 0;
  #timer = 0;
  /** What each player saw last. @type {Map<string, View>} */
  #seen = new Map();
  #show;
  #onHiding = () => {
    if (!document.hidden || this.#dealtIn().length < 2) return;
    this.#front = "";
    this.#present([], false);
  };

  /** @param {(view: View, first: boolean) => void} show */
  constructor(show) {
    this.#show = show;
    addEventListener("visibilitychange", this.#onHiding);
  }

  /** @param {View[]} views of each seat, at one version @param {RoomEvent[]} events @param {boolean} first */
  follow(views, events, first) {
    const [before, after] = [this.#views, views].map((all) => all.find(({ you }) => you === this.#front)?.game);
    if (isMyTurn(before) || `${before?.hand}` !== `${after?.hand}`) this.#lookEnds = Date.now() + LAST_LOOK_MS;
    if (views[0].room.round !== this.#views[0]?.room.round) {
      this.#front = "";
      this.#seen.clear();
    }
    if (views.length < this.#views.length) set({ sheet: null }); // it was about the seat that has gone
    this.#views = views;
    this.#heardAt = Date.now();
    this.#present(events, first);
  }

  lift() {
    this.#front = this.you;
    this.#present([], false);
  }

  stop() {
    removeEventListener("visibilitychange", this.#onHiding);
    clearTimeout(this.#timer);
    forgetSpoken();
  }

  #dealtIn() {
    return this.#views.filter(({ room, game }) => room.status === "playing" && game?.seat != null);
  }

  /** The seat on turn, or else the one in front, or else the next to play. A stand-in needs no device. */
  #due() {
    const holders = this.#dealtIn().filter(holdsCards);
    const playing = holders.filter((view) => !me(view)?.stand_in).sort((a, b) => distance(a) - distance(b));
    const front = this.#views.find(({ you }) => you === this.#front);
    if (front && Date.now() < this.#lookEnds) return front;
    const onTurn = playing.find(({ game }) => isMyTurn(game));
    return onTurn ?? playing.find((view) => view === front) ?? playing[0] ?? front ?? holders[0] ?? this.#views[0];
  }

  /** @param {RoomEvent[]} events @param {boolean} first */
  #present(events, first) {
    const [due, dealtIn] = [this.#due(), this.#dealtIn()];
    const you = `${due.you}`;
    const isOnlyHand = !this.#front && dealtIn.length === 1;
    const isOpen = you === this.#front || isOnlyHand || !dealtIn.includes(due) || !holdsCards(due);
    const isCovered = isCovering(due.room) && !isOpen;
    const seen = this.#seen.get(you);
    const isPassed = this.#showing !== (isCovered ? "" : you);
    this.you = you;
    this.#showing = isCovered ? "" : you;
    // Once the cover has fallen the device may be in any hands, so even the last to look must lift it.
    this.#front = isCovered ? NOBODY : you;
    if (!isCovered) this.#seen.set(you, due);
    if (isPassed) putAway();
    clearTimeout(this.#timer);
    if (Date.now() < this.#lookEnds) this.#timer = setTimeout(() => this.#endLook(), this.#lookEnds - Date.now());
    this.#show(
      {
        ...due,
        events,
        now: due.now + Date.now() - this.#heardAt,
        game: due.game && this.#gameOf(due.game, due.room, isCovered),
        may: this.#views.flatMap((view) => view.may),
        here: this.#views.map((view) => `${view.you}`),
        ...(isCovered && { cover: { since: seen?.version ?? 0, isOnTurn: isMyTurn(due.game) } }),
        ...(isPassed && { seen: seen?.game ?? null }),
      },
      first,
    );
  }

  #endLook() {
    this.#lookEnds = 0;
    if (this.#due().you !== this.you) this.#present([], false);
  }

  /** Anyone at the device may catch. Whenever several may be looking, none is shown the backs of their own cards.
   * @param {Game} game @param {Room} room @param {boolean} isCovered @returns {Game} */
  #gameOf(game, room, isCovered) {
    const games = this.#dealtIn().flatMap((view) => view.game ?? []);
    const seats = games.map(({ seat }) => Number(seat));
    const catches = games.flatMap(({ legal }) => legal.filter(({ type }) => type === "catch"));
    const isWatched = isCovered || !isCovering(room);
    const backs = game.backs?.map((cards, seat) => (isWatched && seats.includes(seat) ? null : cards)) ?? null;
    if (isCovered) return { ...game, seats, backs, seat: null, hand: [], open: null, legal: catches };
    return { ...game, seats, backs, legal: [...game.legal, ...catches] };
  }
}

/** Takes from the page all that was chosen with, or said about, the last hand. */
function putAway() {
  if (state.view) arm(false);
  set({ sent: null, choices: null, hint: null, newCards: 0 });
  forgetSpoken();
}
