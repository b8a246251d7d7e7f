// A long name's short form: the words that tell it from the others.

const [SHORT_ENOUGH, LOOKS_ALIKE, LEAST_LETTERS] = [12, 5, 3];

/** @param {string} name @returns {string[]} */
export const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/** @param {string} name */
const wordsOf = (name) => name.split(/\s+/);

/** So many letters of it are compared. @param {string} word @param {number} letters */
const stem = (word, letters) => lettersOf(word.toLowerCase()).slice(0, letters).join("");

/** One word that no rival has, or else as few as rule them all out. Nothing if a rival has every word.
 * @param {string[]} words @param {string[][]} rivals @param {number} letters */
function differing(words, rivals, letters) {
  /** @param {string[][]} some @param {string} word */
  const thoseWith = (some, word) =>
    some.filter((rival) => rival.some((one) => stem(one, letters) === stem(word, letters)));
  const own = words.find((word) => !thoseWith(rivals, word).length);
  if (own) return [own];
  let left = rivals;
  const needed = words.filter((word) => {
    const before = left.length;
    left = thoseWith(left, word);
    return left.length < before;
  });
  return left.length ? null : needed;
}

/** @param {string} name @param {string[]} names */
function shortened(name, names) {
  if (lettersOf(name).length <= SHORT_ENOUGH) return name;
  const words = wordsOf(name);
  const beginsAlike = (/** @type {string[]} */ other) => stem(other[0], LOOKS_ALIKE) === stem(words[0], LOOKS_ALIKE);
  const rivals = names.flatMap((other) => (other === name ? [] : [wordsOf(other)])).filter(beginsAlike);
  const own = differing(words, rivals, LOOKS_ALIKE) ?? differing(words, rivals, Infinity) ?? words.slice(0, 1);
  // A number or a title alone is no name.
  if (lettersOf(own.join("")).length > LEAST_LETTERS || /^\p{L}{3}$/u.test(own[0])) return own.join(" ");
  return (own[0] === words[0] ? words.slice(0, 2) : [words[0], ...own]).join(" ");
}

/** Two that would come out alike stay whole. @param {string[]} names that are seen together, each once */
export function shortNames(names) {
  const short = names.map((name) => shortened(name, names));
  return short.map((one, index) => (short.indexOf(one) === short.lastIndexOf(one) ? one : names[index]));
}
