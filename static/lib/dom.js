// Describes the page as plain values, and changes the real one only where it differs, so that focus,
// typing and running animations survive. Text is only ever set as text.

import { watch } from "./tap-gate.js";
import { plain, withSigns, wordsAndNames } from "./text.js";

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = ["key", "means", "off"];
const LIVE_PROPERTIES = ["checked", "selected", "valueAsNumber"];

/** @type {WeakMap<Node, {key: string, node: VNode | string}>} */
const drawn = new WeakMap();
/** The children that each element was last given. @type {WeakMap<Element, ChildNode[]>} */
const given = new WeakMap();

/**
 * @param {string} selector a tag with classes, such as "button.big". A "bdi" holds a name, which is not translated.
 * @param {Props | null} [props] `key` names a child among its siblings; `style` holds CSS variables;
 *   `means` says what a control does, where its label does not; `off` marks it as having nothing to do
 * @param {Children} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const own = { class: classes.join(" ") || null, ...(tag === "bdi" && { translate: "no" }) };
  return { tag: tag || "div", props: { ...own, ...props }, children: children.flat() };
}

/** Each name in a sentence gets an element of its own. @param {Child} child @param {Element} parent */
function nodeOf(child, parent) {
  if (typeof child === "object") return /** @type {VNode} */ (child);
  const parts = wordsAndNames(`${child}`);
  if (parts.length === 1 || parent.localName === "option") return withSigns(plain(`${child}`));
  return h("span.sentence", null, ...parts.map((part, index) => (index % 2 ? h("bdi", null, part) : part)));
}

/** A browser's translator swaps our nodes for its own. They stay until what they say has changed.
 * @param {Element} parent @param {Child[]} children @returns {boolean} whether anything changed */
export function patch(parent, children) {
  const before = given.get(parent) ?? [];
  const old = new Map(before.map((element) => [drawn.get(element)?.key, element]));
  const keys = new Set();
  /** @type {ChildNode[]} */
  const changed = [];
  const wanted = children.flatMap((child, index) => {
    if (!child && child !== 0) return [];
    const node = nodeOf(child, parent);
    let key = typeof node === "string" ? `${index}` : `${node.tag} ${node.props.class} ${node.props.key ?? index}`;
    while (keys.has(key)) key += "+"; // of two children with one key, only one would ever be removed
    keys.add(key);
    const element = old.get(key) ?? create(node, parent);
    if (update(element, node)) changed.push(element);
    drawn.set(element, { key, node });
    return [element];
  });
  given.set(parent, wanted);
  const isSame = wanted.length === before.length && wanted.every((element, index) => element === before[index]);
  if (isSame && changed.every((element) => element.parentNode === parent)) return changed.length > 0;
  for (const element of [...parent.childNodes]) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, index) => {
    if (parent.childNodes[index] !== element) parent.insertBefore(element, parent.childNodes[index] ?? null);
  });
  return true;
}

/** @param {VNode | string} node @param {Element} parent @returns {ChildNode} */
function create(node, parent) {
  if (typeof node === "string") return document.createTextNode("");
  const isSvg = node.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
}

/** @param {ChildNode} target @param {VNode | string} node @returns {boolean} whether anything changed */
function update(target, node) {
  const before = drawn.get(target)?.node;
  if (before === node) return false;
  if (typeof node === "string") {
    target.nodeValue = node;
    return true;
  }
  const element = /** @type {HTMLElement & Props} */ (target);
  const old = typeof before === "object" ? before.props : {};
  let hasChanged = false;
  for (const name in { ...old, ...node.props }) {
    const value = node.props[name];
    // A handler's result is dropped, since the browser would take `false` as "cancel the event".
    if (name.startsWith("on")) element[name] = value && ((/** @type {Event} */ event) => void value(event));
    else if (LIVE_PROPERTIES.includes(name)) {
      if (element[name] !== value) element[name] = value;
    } else if (name === "style") for (const variable in value) element.style.setProperty(variable, value[variable]);
    else if (!NOT_ATTRIBUTES.includes(name) && value !== old[name]) {
      hasChanged = true;
      if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
      else element.setAttribute(name, plain(`${value}`));
    }
  }
  const { means = node.props["aria-label"] ?? node.children.find((child) => typeof child === "string") } = node.props;
  if (element.namespaceURI !== SVG) watch(element, `${means}`, Boolean(node.props.off));
  return patch(element, node.children) || hasChanged;
}

/** @param {string} selector @returns {HTMLElement | null} */
export const find = (selector) => document.querySelector(selector);

/** In pixels. It changes with the window. */
export const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @param {(fields: Record<string, string>, form: HTMLFormElement) => void} handle */
export const submitted = (handle) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  handle(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), form);
};
