// Makes static/built from the client's sources: node scripts/build.js
// With --check it writes nothing, and names each built file that is stale.
// A first round gets main.js and style.css. Each late part of net/parts.js gets a script, a style sheet and its words.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const SOURCES = fileURLToPath(new URL("../static", import.meta.url));
const BUILT = join(SOURCES, "built");
const MAIN = "page/main.js";
// Chrome then compiles the script while it downloads, and not each function when it is first called.
const COMPILE_AT_ONCE = "//# allFunctionsCalledOnLoad\n";
const OPTIONS = {
  absWorkingDir: SOURCES,
  bundle: true,
  charset: "utf8",
  minify: true,
  outdir: "built",
  target: ["chrome87", "firefox91", "safari15", "ios15"],
  // esbuild would rewrite `?.` for a fault of Chrome 87 with spread arguments, which no such call here has.
  supported: { "optional-chain": true },
  write: false,
};

/** @param {string} name */
const source = (name) => readFileSync(join(SOURCES, name), "utf8");

const KEYS = Object.keys(JSON.parse(source("languages/en.json")));
const ONLY_FOR_THE_SERVER = /^(language$|too_old$|party\.column\.)/;

/** The module of each part, by the part's name. */
const PARTS = Object.fromEntries(
  [...source("net/parts.js").matchAll(/(\w+): \(\) => import\("\.\.\/(.+)"\)/g)].map(([, name, path]) => [name, path]),
);

// esbuild makes a file for each set of entry points that share code, which would cut a first round into dozens.
// If every part imports all of the first round, that is one set.
const partsImportMain = {
  name: "parts-import-main",
  setup(bundler) {
    const modules = Object.values(PARTS).map((path) => join(SOURCES, path));
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!modules.includes(path)) return;
      return { contents: `import ${JSON.stringify(join(SOURCES, MAIN))};${readFileSync(path, "utf8")}` };
    });
  },
};

/** @returns the scripts by name, and the modules that each part needs beyond those of the first round */
async function scripts() {
  const entryPoints = { main: MAIN, ...PARTS };
  const splitting = { format: "esm", splitting: true, metafile: true, plugins: [partsImportMain] };
  const { outputFiles, metafile } = await build({ ...OPTIONS, ...splitting, entryPoints });
  const inputsOf = (name) => Object.keys(metafile.outputs[`built/${name}`].inputs);

  // Shared code is named after its last module, and not its hash, so that a build changes few names.
  // esbuild's own main.js only imports the first round's code, which takes its place.
  const made = outputFiles.map(({ path, text }) => [basename(path), text]).filter(([name]) => name !== "main.js");
  const plainName = (name) => {
    if (!name.startsWith("chunk-")) return name;
    return inputsOf(name).includes(MAIN) ? "main.js" : inputsOf(name).at(-1).replaceAll("/", "-");
  };
  const files = made.map(([name, text]) => [
    plainName(name),
    (["main.js", "scenes.js"].includes(plainName(name)) ? COMPILE_AT_ONCE : "") +
      text.replace(/chunk-\w+\.js/g, plainName),
  ]);

  const importsOf = (module) => metafile.inputs[module].imports.filter(({ kind }) => kind === "import-statement");
  function needs(entry) {
    const found = new Set([entry]);
    for (const module of found) for (const { path } of importsOf(module)) found.add(path);
    return [...found];
  }
  const first = needs(MAIN);
  const late = Object.entries(PARTS).map(([part, entry]) => [part, needs(entry).filter((one) => !first.includes(one))]);
  return { files, first, late };
}

/** @param {string} name @param {string[]} sheets */
async function styles(name, sheets) {
  const contents = sheets.map((sheet) => `@import "./${sheet}";`).join("");
  const { outputFiles } = await build({ ...OPTIONS, stdin: { contents, loader: "css", resolveDir: SOURCES } });
  return [`${name}.css`, outputFiles[0].text];
}

/** A style sheet loads with the module of the same name, after those of the modules that it imports. */
const sheetsBeside = (modules) =>
  modules
    .map((module) => module.replace(/js$/, "css"))
    .filter((sheet) => existsSync(join(SOURCES, sheet)))
    .reverse();

/** A module names a message in a string, or in a template such as `book.${rule}`. "a.b" names "a.b.c" too. */
function keysNamedIn(modules) {
  const code = modules.map(source).join("");
  const strings = [...code.matchAll(/"([\w.]+)"/g)].map(([, text]) => text);
  const templates = [...code.matchAll(/`(\w+\.(?:[\w.]|\$\{[^}]*\})+)`/g)].map(
    ([, text]) => new RegExp(`^${text.replaceAll(".", "\\.").replace(/\$\{[^}]*\}/g, ".*")}$`),
  );
  const names = (text, key) => key === text || (text.includes(".") && key.startsWith(`${text}.`));
  return KEYS.filter((key) => strings.some((text) => names(text, key)) || templates.some((one) => one.test(key)));
}

/** The server splits each language by this list: for each part, the messages that a first round does not name. */
function lateWords(first, late) {
  const namedFirst = keysNamedIn(first);
  const keys = late.map(([part, modules]) => [part, keysNamedIn(modules).filter((key) => !namedFirst.includes(key))]);
  keys.push(["server", KEYS.filter((key) => ONLY_FOR_THE_SERVER.test(key))]);
  return ["words.json", `${JSON.stringify(Object.fromEntries(keys), null, 1)}\n`];
}

/** @param {string} name of a script that is no module @param {object} [options] */
async function standalone(name, options) {
  const { outputFiles } = await build({ ...OPTIONS, ...options, entryPoints: [`page/${name}`] });
  return [name, outputFiles[0].text];
}

const { files, first, late } = await scripts();
const others = await Promise.all([
  styles("style", ["page/style.css"]),
  ...late.map(([part, modules]) => styles(part, sheetsBeside(modules))),
  lateWords(first, late),
  standalone("guard.js", { target: "es5", bundle: false }),
  standalone("worker.js"),
]);
const wanted = new Map([...files, ...others]);
const present = new Map(readdirSync(BUILT).map((name) => [name, source(`built/${name}`)]));
const stale = [...new Set([...wanted.keys(), ...present.keys()])].filter(
  (name) => wanted.get(name) !== present.get(name),
);
for (const name of stale) {
  if (process.argv.includes("--check")) {
    console.error(`static/built/${name} is stale: run node scripts/build.js`);
    process.exitCode = 1;
  } else if (wanted.has(name)) writeFileSync(join(BUILT, name), wanted.get(name));
  else rmSync(join(BUILT, name));
}
