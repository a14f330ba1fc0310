// Prints editgate/languages/javascript/builtins.txt. Run it with `make node-builtins`.
// The arguments are the Node programs to ask. Declarations add types and other platforms' names.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

// Hosts, tools and platforms add to these.
const OPEN = ["cluster", "console", "constants", "domain", "module", "process", "repl"];
const modules = new Map();
const add = (specifier, names) => {
  const name = specifier.replace(/^node:/, "");
  if (OPEN.includes(name) || name.startsWith("_")) return;
  modules.set(name, [...(modules.get(name) ?? []), ...names]);
};

/** Runs in each Node program. */
function printExports() {
  const found = {};
  for (const name of require("node:module").builtinModules) {
    found[name] = [];
    for (let part = require(name); part; part = Object.getPrototypeOf(part)) {
      if (part !== Object.prototype) found[name].push(...Object.getOwnPropertyNames(part));
    }
  }
  console.log(JSON.stringify([process.versions.node, found]));
}

const programs = process.argv.slice(2).map((program) => {
  const output = execFileSync(program, ["--no-warnings", "-e", `(${printExports})()`]);
  const [version, found] = JSON.parse(output);
  for (const [name, names] of Object.entries(found)) add(name, names);
  return version;
});

const installed = path.dirname(path.dirname(require.resolve("typescript/package.json")));
const typings = fs.readdirSync(installed).filter((name) => /^node\d+$/.test(name));
for (const folder of typings) {
  const entry = path.join(installed, folder, "index.d.ts");
  const checker = ts.createProgram([entry], { types: [], lib: ["lib.esnext.d.ts"] }).getTypeChecker();
  for (const module of checker.getAmbientModules()) {
    const symbols = checker.getExportsAndPropertiesOfModule(module);
    add(module.name.slice(1, -1), symbols.map((symbol) => symbol.name));
  }
}

const majors = typings.map((name) => name.slice("node".length));
console.log("# Made by `make node-builtins`. Each line is a module, then its names. The names come from:");
console.log(`# Node.js ${programs.join(", ")} (MIT, Node.js contributors)`);
console.log(`# and @types/node ${majors.join(", ")} (MIT, DefinitelyTyped).`);
programs.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
console.log("<newest>", programs[0]);
for (const name of [...modules.keys()].sort()) {
  const names = modules.get(name).filter((word) => /^[A-Za-z$][\w$]*$/.test(word));
  console.log(name, [...new Set(names)].sort().join(" "));
}
