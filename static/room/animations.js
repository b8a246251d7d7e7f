// Each event's moment. The page already shows the present; these play over it.

import { find, h } from "../lib/dom.js";
import { playerOf } from "../store/queries.js";
import { has, t } from "../store/words.js";
import { confetti, fly, pop, shake, stir } from "../ui/effects.js";
import { icon } from "../ui/icons.js";
import { sound } from "../ui/sound.js";

const MOST_EVENTS = 12; // more than this is a backlog, and is skipped
const HEAVY_CARDS = 6;
const VERDICT_MS = 2500;

/** @param {number | null | undefined} seat */
const placeOf = (seat) => find(`[data-seat="${seat}"]`);

/** @param {string} name @param {Element | null} from */
export function flyToPile(name, from) {
  fly([name], from?.isConnected ? from : find(".hand"), find(".discard"));
  sound("played");
}

/** @param {string} text @param {Element | null} over @param {number} [duration] */
const stamp = (text, over, duration) => pop(h(".stamp", null, text), over, duration);

/** @param {string} text @param {Element | null} over */
function blow(text, over) {
  pop(h(".stamp.heavy", null, text), over, 1900);
  shake(".arena", 12);
}

/** @param {RoomEvent} event @param {View} view */
const placeOfSpeaker = ({ player }, { room }) =>
  placeOf(playerOf(room, player)?.seat) ?? find(`[data-player="${player}"]`) ?? find(".bar") ?? find("h1");

/** @param {number} count */
const backs = (count) => Array(Math.min(count, 8)).fill(null);

/** @type {Record<string, (event: RoomEvent, view: View) => void>} */
const MOMENTS = {
  dealt(_, { game }) {
    for (const seat of game?.counts.keys() ?? []) fly(backs(3), find(".stock"), placeOf(seat));
  },
  played: (event) => fly([event.card ?? null], placeOf(event.seat), find(".discard")),
  drew({ seat, count = 0, why, cards }) {
    fly(cards?.slice(-8) ?? backs(count), find(".stock"), placeOf(seat));
    if (why === "turn") return;
    if (count < HEAVY_CARDS) return stamp(`+${count}`, placeOf(seat));
    blow(`+${count}`, placeOf(seat));
    sound("heavy");
  },
  reversed: () => stir(".direction .icon", ["rotate(-360deg)", "rotate(0)"], 600),
  pending: () => stir(".penalty b", ["scale(2.6)", "scale(0.9)", "scale(1)"], 500),
  flipped() {
    stir(".felt", ["perspective(900px) rotateY(180deg)", "perspective(900px) rotateY(0)"], 700);
    stir(".held > *, .piles", ["scaleX(0)", "scaleX(0)", "scaleX(1)"], 600);
  },
  roulette: () => stir(".discard .top", ["rotate(0)", "rotate(1080deg)"], 1300),
  knocked_out: (event) => blow(t("moment.knock_out"), placeOf(event.seat)),
  challenged: ({ bluff, target }) => stamp(bluff ? t("moment.bluff") : t("moment.fair"), placeOf(target), VERDICT_MS),
  swapped({ seat, target }) {
    fly(backs(3), placeOf(seat), placeOf(target));
    fly(backs(3), placeOf(target), placeOf(seat));
  },
  uno: (event) => stamp(t("action.uno"), placeOf(event.seat)),
  won: (_, { game }) => confetti(game?.side ?? "light", false),
  react: (event, view) => pop(h(".reaction", null, icon(event.text ?? "")), placeOfSpeaker(event, view), 2000),
};

export function finale() {
  confetti("light", true);
  sound("finale");
}

/** An event with words under `moment.` gets a stamp, on the seat that it is about.
 * @param {RoomEvent[]} events @param {View} view @param {Move | null} sent has flown already */
export function animate(events, view, sent) {
  if (events.length > MOST_EVENTS || view.room.hurried) return;
  for (const event of events) {
    if (event.type === "played" && sent?.card && event.seat === view.game?.seat) continue;
    const key = `moment.${event.type}`;
    if (has(key)) stamp(t(key), placeOf(event.target ?? event.seat) ?? find(".piles"));
    MOMENTS[event.type]?.(event, view);
    sound(event.type);
  }
}
