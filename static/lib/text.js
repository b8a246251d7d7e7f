// Text in any script. A sentence carries its names between isolating marks, so that a name in one script does not
// reorder a sentence in another, and a browser's translator can be told to leave it alone.

const NAME = /\u2068([^\u2069]*)\u2069/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;
const SIGNS = /UNO!|(?:\d+|[+−×=] ?\d+)(?: ?[+=/] ?\+?\d+)+|[+−×=] ?[\d?]+/g;

const isMirrored = () => document.dir === "rtl";

/** @param {unknown} name of a person or a room; a list of such stays as it is */
export const proper = (name) => (`${name}`.includes("\u2068") ? `${name}` : `\u2068${name}\u2069`);

/** For other text that goes into a sentence. @param {string} text */
export const isolated = (text) => (!isMirrored() && RIGHT_TO_LEFT.test(text) ? `\u2067${text}\u2069` : text);

/** For where no element can hold a name. Marks stay only where directions mix. @param {string} text */
export const plain = (text) => (RIGHT_TO_LEFT.test(text) ? text : text.replace(NAME, "$1"));

/** Words and names in turn, beginning with words. @param {string} text */
export const wordsAndNames = (text) => text.split(NAME);

/** "+2", "3 / 10" and "UNO!" read from the left in every language. @param {string} text */
export const withSigns = (text) => (isMirrored() ? text.replace(SIGNS, "\u2066$&\u2069") : text);
