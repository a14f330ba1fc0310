// Prints editgate/languages/javascript/globals.txt. Run it with `make globals`.
const fs = require("node:fs");
const { builtinModules } = require("node:module");
const path = require("node:path");
const globals = require("globals");
const ts = require("typescript");

const folderOf = (name) => path.dirname(require.resolve(`${name}/package.json`));
const versioned = (name) => `${name} ${require(`${name}/package.json`).version}`;
const environments = (...names) => names.flatMap((name) => Object.keys(globals[name]));

/** The global values and types that a package's declaration files hold. */
function declared(name, pattern) {
  const found = { values: [], types: [] };
  const visit = (statement, isGlobal) => {
    if (ts.isModuleDeclaration(statement)) {
      const opens = Boolean(statement.flags & ts.NodeFlags.GlobalAugmentation);
      if (opens || ts.isStringLiteral(statement.name)) {
        statement.body?.statements?.forEach((inner) => visit(inner, opens));
        return;
      }
    }
    if (!isGlobal) return;
    if (ts.isVariableStatement(statement)) {
      found.values.push(...statement.declarationList.declarations.map((d) => d.name.text));
    } else if (ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement)) {
      found.values.push(statement.name.text);
    } else if (statement.name) {
      found.types.push(statement.name.text);
    }
  };
  for (const file of fs.readdirSync(folderOf(name), { recursive: true })) {
    if (!pattern.test(file.replaceAll(path.sep, "/"))) continue;
    const text = fs.readFileSync(path.join(folderOf(name), file), "utf8");
    const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
    source.statements.forEach((statement) => visit(statement, !ts.isExternalModule(source)));
  }
  return found;
}

const language = declared("typescript", /^lib\/lib\.(es|decorators).*\.d\.ts$/);
const web = declared("typescript", /^lib\/lib\.(dom|webworker).*\.d\.ts$/);
const node = declared("@types/node", /^(?!node_modules).*\.d\.ts$/);

const ecmascript = [...environments("builtin"), ...language.values];
const host = [
  ...environments("browser", "worker", "serviceworker", "sharedWorker", "audioWorklet"),
  ...environments("paintWorklet", "node", "commonjs", "denoBuiltin", "bunBuiltin", "react-native"),
  ...environments("amd", "astro", "greasemonkey", "jquery", "rspack", "svelte", "vue"),
  ...environments("webextensions", "webpack"),
  ...web.values,
  ...node.values,
];
const groups = {
  ecmascript,
  "ecmascript-types": language.types,
  host,
  "host-types": [...web.types, ...node.types],
  tests: environments("chai", "embertest", "jasmine", "jest", "mocha", "protractor", "qunit", "vitest"),
  meteor: environments("meteor"),
  shelljs: environments("shelljs"),
  phantomjs: environments("phantomjs"),
  mongo: environments("mongo"),
  "node-modules": builtinModules.filter((name) => !/[/:]/.test(name)),
};

console.log("# Made by `make globals`. Each line is a group, then its names. The names come from:");
console.log(`# ${versioned("globals")} (MIT, Sindre Sorhus), ${versioned("typescript")} (Apache-2.0, Microsoft)`);
console.log(`# and ${versioned("@types/node")} (MIT, DefinitelyTyped).`);
for (const [group, names] of Object.entries(groups)) {
  const kept = new Set(names.filter((name) => group === "ecmascript" || !ecmascript.includes(name)));
  console.log(group, [...kept].sort().join(" "));
}
