// Holds the client to its oldest browsers, by MDN's compatibility data: node scripts/browsers.js [folder]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import postcss from "postcss";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari: 15, safari_ios: 15, chrome: 87, firefox: 91 };

// What the client asks for only after a check, or loses nothing without.
const OPTIONAL = new Set([
  ...["wakeLock", "release", "vibrate", "share", "Notification", "permission", "requestPermission", "showNotification"],
  "getNotifications",
  "canShare",
  "contain",
  "field-sizing",
  ...["-webkit-tap-highlight-color", "-webkit-text-size-adjust", "-webkit-user-select", "user-select", "appearance"],
  ...["accent-color", "color-scheme", "forced-color-adjust", "overscroll-behavior", "text-wrap", "cursor", "outline"],
]);
// The client's own fields, which happen to share a name with something newer.
const OWN = new Set(["at", "held", "keep", "match", "move", "ready", "record", "remove", "round", "step", "with"]);
// Values and units, and where the data keeps each.
const VALUES = {
  "color-mix(": css.types.color["color-mix"],
  "light-dark(": css.types.color["light-dark"],
  "oklch(": css.types.color.oklch,
  "clamp(": css.types.clamp,
  "env(": css.types.env,
  subgrid: css.properties["grid-template-columns"].subgrid,
};
const UNITS = [
  [/\dcq(w|h|i|b|min|max)\b/, css.types.length.container_query_length_units],
  [/\d[dsl]v(w|h)\b/, css.types.length.viewport_percentage_units_dynamic],
];

/** @param {any} feature @returns {string[]} the browsers of the floor that lack it */
const lacking = (feature) =>
  Object.keys(FLOOR).filter(
    (browser) =>
      ![feature.__compat.support[browser]]
        .flat()
        .some(({ version_added: since, flags, prefix, alternative_name: other, version_removed: until }) => {
          const isGone = until && Number.parseFloat(until) <= FLOOR[browser];
          return (
            since &&
            !flags &&
            !prefix &&
            !other &&
            !isGone &&
            Number.parseFloat(since.replace("≤", "")) <= FLOOR[browser]
          );
        }),
  );

/** Every feature that a bare name can mean. @type {Map<string, any[]>} */
const members = new Map();
for (const owner of Object.values({ ...api, ...javascript.builtins, ...javascript.builtins.Intl })) {
  for (const [key, feature] of Object.entries(owner)) {
    const name = key.replace("_static", "");
    if (feature.__compat?.status?.standard_track) members.set(name, [...(members.get(name) ?? []), feature]);
  }
}

/** @param {any} node @returns {Generator<any>} */
function* walk(node) {
  if (node?.type) yield node;
  for (const child of Object.values(node ?? {}))
    if (typeof child === "object" && !(child instanceof RegExp)) yield* walk(child);
}

/** @param {string} name @param {string} source @returns {Generator<[string, any[]]>} */
function* usedByScript(name, source) {
  const isGuard = name.endsWith("guard.js");
  const tree = parse(source, isGuard ? { ecmaVersion: 5 } : { ecmaVersion: 2022, sourceType: "module" });
  for (const node of walk(tree)) {
    if (node.type === "StaticBlock") yield ["static {}", [javascript.classes.static.initialization_blocks]];
    if (/\(\?<[=!]/.test(node.regex?.pattern))
      yield ["lookbehind", [javascript.regular_expressions.lookbehind_assertion]];
    if (node.type !== "CallExpression" && node.type !== "NewExpression") continue;
    const { name: global, property } = node.callee;
    if (api[global]) yield [global, [api[global]]];
    if (property?.name === "at") yield ["at()", [javascript.builtins.Array.at]];
    if (property?.type === "Identifier" && members.has(property.name) && !OWN.has(property.name))
      yield [property.name, members.get(property.name)];
  }
  if (/^(?!\s|export|async|function|\/).*\bawait /m.test(source))
    yield ["top-level await", [javascript.operators.await.top_level]];
}

/** @param {string} source @returns {Generator<[string, any[]]>} */
function* usedBySheet(source) {
  const nodes = [];
  postcss.parse(source).walk((node) => void nodes.push(node));
  for (const node of nodes.filter(({ parent }) => parent.name !== "supports" && parent.parent?.name !== "supports")) {
    if (node.type === "atrule") yield [`@${node.name}`, [css["at-rules"][node.name]]];
    if (node.type === "rule" && node.parent.type === "rule") yield ["nesting", [css.selectors.nesting]];
    for (const [, name] of node.selector?.matchAll(/:([a-z-]+)/g) ?? []) yield [`:${name}`, [css.selectors[name]]];
    if (node.type !== "decl") continue;
    if (css.properties[node.prop]) yield [node.prop, [css.properties[node.prop]]];
    for (const [text, feature] of Object.entries(VALUES)) if (node.value.includes(text)) yield [text, [feature]];
    for (const [unit, feature] of UNITS) if (unit.test(node.value)) yield [node.value, [feature]];
  }
}

const folder = process.argv[2] ?? "static";
const faults = new Set();
for (const name of readdirSync(folder, { recursive: true }).filter((one) => /^(?!built).*\.(js|css)$/.test(one))) {
  const source = readFileSync(`${folder}/${name}`, "utf8");
  for (const [what, meanings] of name.endsWith(".css") ? usedBySheet(source) : usedByScript(name, source)) {
    const missing = meanings.map(lacking).sort((a, b) => a.length - b.length)[0];
    if (missing.length && !OPTIONAL.has(what)) faults.add(`${name}: ${what} is missing in ${missing.join(", ")}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
