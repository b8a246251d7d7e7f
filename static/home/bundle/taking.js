// Opening a bundle's link. It is used up only when its person has said yes.

import { attempt, codeOf, PASSING, persist, request } from "../../net/api.js";
import { keepCookie, restoreSeats } from "../../net/seats.js";
import { describe, go, whileHere } from "../../room/route.js";
import { showScreen } from "../../room/screen.js";
import { playerOf } from "../../store/queries.js";
import { rememberedRules } from "../../store/rules.js";
import { keepSpare, recall, remember } from "../../store/storage.js";
import { notify, set } from "../../store/store.js";
import { loadLanguage, t } from "../../store/words.js";
import { merge, placesWithTwoSeats } from "./merging.js";
import { outlined, ownToken, unpack, wasMadeHere } from "./packing.js";

/** What a person is asked before a bundle is taken.
 * @typedef {object} Question
 * @property {string} key
 * @property {string} outline as the server gave it
 * @property {Partial<Stored>} arrived with hashes for tokens
 * @property {Stored["days"]} days of both browsers
 * @property {import("./merging.js").Clash[]} clashes
 * @property {ReturnType<typeof placesWithTwoSeats>} twoSeats */

/** Rules that release 1.0 kept count as chosen, so that they too are not replaced unasked. */
function ownFields() {
  const chosen = rememberedRules();
  return Object.keys(chosen).length ? { ...recall(), chosen } : recall();
}

/** @param {string} key @returns {Promise<Question | string>} or why there is nothing to ask */
async function questionFor(key) {
  await restoreSeats(); // a seat that only a cookie holds is this browser's own, too
  /** @type {{outline: string}} */
  const { outline } = await request("/bundles/outline", { key, token: ownToken(key) });
  const bundle = unpack(key, outline);
  if (!bundle) return "damaged";
  if (wasMadeHere(key, bundle)) return "made_here";
  const [own, arrived] = [outlined(key, ownFields()), bundle.stored];
  const { stored, clashes } = merge(own, arrived);
  return { key, outline, arrived, days: stored.days, clashes, twoSeats: placesWithTwoSeats(own, arrived) };
}

/** Called at an address with a bundle's key. */
export async function openLink() {
  const [isHere, key = ""] = [whileHere(), location.hash.toLowerCase().match(/=([\da-f]*)/)?.[1]];
  const question = await persist(() => questionFor(key), isHere).catch(codeOf);
  if (isHere()) showScreen({ name: "bundle", question });
}

/** A standing table gets its cookie here, and a new spare seat gets the name that it has in its room.
 * @param {string} code @param {string} token */
async function settleSeat(code, token) {
  const room = await describe(code, token);
  const name = playerOf(room, room.you)?.name;
  if (name && room.keep) keepCookie(code);
  if (name && recall().spares[code]?.some((spare) => spare.token === token)) keepSpare(code, { token, name });
}

/** @param {Question} question @param {import("./merging.js").Clash[]} agreed @returns the path to go on to, or null */
async function claimAndMerge({ key, outline }, agreed) {
  const claim = { key, token: ownToken(key) };
  /** @type {{secrets: string}} */
  const { secrets } = await persist(() => request("/bundles/claims", claim));
  const bundle = unpack(key, outline, secrets);
  if (!bundle) return null;
  remember(merge(ownFields(), bundle.stored, agreed).stored);
  const { tokens = {}, company = {} } = bundle.stored;
  // All has arrived, so whatever fails from here on loses nothing.
  await Promise.allSettled([
    request("/bundles/receipts", claim),
    loadLanguage(),
    ...Object.entries(tokens).flatMap(([code, first]) =>
      [first, ...(company[code] ?? [])].map((seat) => settleSeat(code, seat)),
    ),
  ]);
  set();
  const codes = Object.keys({ ...recall().tokens, ...recall().parties });
  return codes.includes(bundle.code) ? `/r/${bundle.code}` : "/";
}

/** @param {Question} question @param {import("./merging.js").Clash[]} agreed what may be replaced */
export const take = (question, agreed) =>
  attempt("take bundle", async () => {
    const isHere = whileHere();
    try {
      const path = await claimAndMerge(question, agreed);
      if (!isHere()) return;
      if (!path) return showScreen({ name: "bundle", question: "damaged" });
      await go(path, true);
      notify(t("bundle.done"));
    } catch (error) {
      if (PASSING.includes(codeOf(error))) throw error;
      if (isHere()) showScreen({ name: "bundle", question: codeOf(error) });
    }
  });
