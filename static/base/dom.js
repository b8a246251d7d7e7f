// Describes the page as plain values, and changes the real one only where it differs, so that focus,
// typing and running animations survive. Text is only ever set as text.

import { watch } from "./gate.js";

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = ["key", "means", "off"];
const LIVE_PROPERTIES = ["checked", "selected", "valueAsNumber"];

/** @type {WeakMap<Node, {key: string, node: VNode | string}>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag with classes, such as "button.big"
 * @param {Props | null} [props] `key` names a child among its siblings; `style` holds CSS variables;
 *   `means` says what a control does, where its label does not; `off` marks it as having nothing to do
 * @param {Children} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag: tag || "div", props: { class: classes.join(" ") || null, ...props }, children: children.flat() };
}

/** @param {Element} parent @param {Child[]} children */
export function patch(parent, children) {
  const old = new Map([...parent.childNodes].map((element) => [drawn.get(element)?.key, element]));
  const wanted = children.flatMap((child, index) => {
    if (!child && child !== 0) return [];
    const node = typeof child === "object" ? child : String(child);
    const key = typeof node === "string" ? `${index}` : `${node.tag} ${node.props.class} ${node.props.key ?? index}`;
    const element = old.get(key) ?? create(node, parent);
    old.delete(key);
    update(element, node);
    drawn.set(element, { key, node });
    return [element];
  });
  for (const element of old.values()) element.remove();
  wanted.forEach((element, index) => {
    if (parent.childNodes[index] !== element) parent.insertBefore(element, parent.childNodes[index] ?? null);
  });
}

/** @param {VNode | string} node @param {Element} parent @returns {ChildNode} */
function create(node, parent) {
  if (typeof node === "string") return document.createTextNode("");
  const isSvg = node.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
}

/** @param {ChildNode} target @param {VNode | string} node */
function update(target, node) {
  const before = drawn.get(target)?.node;
  if (before === node) return;
  if (typeof node === "string") {
    target.nodeValue = node;
    return;
  }
  const element = /** @type {HTMLElement & Props} */ (target);
  const old = typeof before === "object" ? before.props : {};
  for (const name in { ...old, ...node.props }) {
    const value = node.props[name];
    // A handler's result is dropped, since the browser would take `false` as "cancel the event".
    if (name.startsWith("on")) element[name] = value && ((/** @type {Event} */ event) => void value(event));
    else if (LIVE_PROPERTIES.includes(name)) {
      if (element[name] !== value) element[name] = value;
    } else if (NOT_ATTRIBUTES.includes(name) || value === old[name]) continue;
    else if (name === "style") for (const variable in value) element.style.setProperty(variable, value[variable]);
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  const { means = node.props["aria-label"] ?? node.children.find((child) => typeof child === "string") } = node.props;
  if (element.namespaceURI !== SVG) watch(element, `${means}`, Boolean(node.props.off));
  patch(element, node.children);
}

/** @param {string} selector @returns {HTMLElement | null} */
export const find = (selector) => document.querySelector(selector);

/** @param {(fields: Record<string, string>, form: HTMLFormElement) => void} handle */
export const submitted = (handle) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  handle(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), form);
};
