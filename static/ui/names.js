// Names in a tight place. Each person has one short name. Where even that does not fit it is cut, and no two come out alike.

import { h } from "../lib/dom.js";
import { lettersOf, shortNames } from "../lib/short-name.js";
import { set, state } from "../store/store.js";

/** Made at its first use, since that takes a slow phone's time. @type {CanvasRenderingContext2D} */
let ruler;

/** @typedef {{width: number, font: string}} Space */
const IN_A_SENTENCE = { width: 100, font: "10px system-ui" };

/** Its beginning or, if another name begins so too, also the word or the ending that tells them apart.
 * @param {string} name @param {string[]} names @param {(text: string) => boolean} fits */
function shortened(name, names, fits) {
  if (fits(name)) return name;
  const letters = lettersOf(name);
  /** @param {number} from @param {number} to */
  const part = (from, to) => letters.slice(from, to).join("").trim();
  /** @param {number} most @param {(count: number) => string} text */
  function longest(most, text) {
    let count = most;
    while (count > 1 && !fits(text(count))) count--;
    return count;
  }
  const shared = Math.max(
    0,
    ...names.map((other) => (other === name ? 0 : letters.findIndex((one, index) => one !== lettersOf(other)[index]))),
  );
  const head = longest(letters.length - 1, (count) => `${part(0, count)}…`);
  if (head > shared) return `${part(0, head)}…`;
  const word = letters.lastIndexOf(" ", shared) + 1;
  const from = word && shared - word < 2 ? word : shared;
  let tail = part(from, letters.length);
  if (!fits(`${letters[0]}…${tail}`)) {
    const afterInitial = (/** @type {number} */ count) =>
      `${letters[0]}.${part(from, from + count)}${from + count < letters.length ? "…" : ""}`;
    const ending = (/** @type {number} */ count) => part(-count, letters.length);
    tail = ending(longest(letters.length - from, (count) => `${letters[0]}…${ending(count)}`));
    if (from === word || names.some((other) => other !== name && other.endsWith(tail)))
      return afterInitial(longest(letters.length - from, afterInitial));
  }
  const withHead = (/** @type {number} */ count) => `${part(0, count)}…${tail}`;
  return withHead(longest(from - 1, withHead));
}

/** What is still alike gets a number. @param {string[]} names @param {(text: string) => boolean} fits */
function allShortened(names, fits) {
  const short = names.map((name) => shortened(name, names, fits));
  return short.map((text, index) =>
    short.indexOf(text) === short.lastIndexOf(text) ? text : `${lettersOf(text)[0]}…#${index + 1}`,
  );
}

/** @param {Space} space */
function fitsInto({ font, width }) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = font;
  return (/** @type {string} */ text) => ruler.measureText(text).width <= width;
}

/** By list, since a table is drawn far more often than its names change. @type {Record<string, [string, string[]]>} */
const made = {};

/** The room's people are judged among themselves, so that they read the same in every list.
 * @param {string} list @param {string} name @param {{name: string}[]} players @param {Space | undefined} space */
function fitted(list, name, players, space) {
  const inRoom = [...new Set(state.view?.room.players.map((player) => player.name))];
  const names = [...new Set([...inRoom, ...players.map((player) => player.name)])];
  const key = JSON.stringify([space, names]);
  if (made[list]?.[0] !== key) {
    const ofOthers = names.length > inRoom.length ? shortNames(names).slice(inRoom.length) : [];
    const short = [...shortNames(inRoom), ...ofOthers];
    made[list] = [key, space ? allShortened(short, fitsInto(space)) : short];
  }
  return made[list][1][names.indexOf(name)] ?? name;
}

/** A name that fits its parent element.
 * @param {string} list names that are seen side by side @param {{name: string}} player @param {{name: string}[]} players */
export const tightName = (list, { name }, players) =>
  h("bdi.name", { "data-names": list, title: name }, fitted(list, name, players, state.nameSpaces[list]));

/** The same in a box whose width the styles set. A screen reader gets the whole name. @type {typeof tightName} */
export const boxedName = (list, player, players) =>
  h("span.name-box", { role: "img", "aria-label": player.name }, tightName(list, player, players));

/** A name for a sentence at the table, where a longer text would squeeze the felt.
 * @param {Room} room @param {string} name */
export const briefName = (room, name) => fitted("sentences", name, room.players, IN_A_SENTENCE);

/** Called after each drawing. */
export function measureNames() {
  /** @type {Record<string, Space>} */
  const found = {};
  for (const name of document.querySelectorAll("[data-names]")) {
    const { fontWeight, fontSize, fontFamily, paddingLeft } = getComputedStyle(name);
    const list = `${name.getAttribute("data-names")}`;
    const width = Number(name.parentElement?.clientWidth) - 2 * Number.parseFloat(paddingLeft) - 1;
    if (!(found[list]?.width < width)) found[list] = { width, font: `${fontWeight} ${fontSize} ${fontFamily}` };
  }
  if (JSON.stringify(found) !== JSON.stringify(state.nameSpaces)) set({ nameSpaces: found });
}
