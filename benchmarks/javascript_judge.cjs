// Reads [path, text] as JSON lines, and prints what tsc and esbuild object to in each.
const fs = require("node:fs");
const esbuild = require("esbuild");
const ts = require("typescript");

const OPTIONS = { noLib: true, noResolve: true, allowJs: true, types: [], jsx: ts.JsxEmit.Preserve };
const HOST = { ...ts.createCompilerHost(OPTIONS), fileExists: () => false, directoryExists: () => false };
const DECLARATIONS = /\.d\.(?:\w+\.)?[cm]?ts$/;

function tsc(path, text) {
  const name = path.split("/").pop();
  const file = ts.createSourceFile(name, text, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
  const host = { ...HOST, getSourceFile: () => file };
  const [first] = ts.createProgram([name], OPTIONS, host).getSyntacticDiagnostics(file);
  return first ? ts.flattenDiagnosticMessageText(first.messageText, " ") : "";
}

async function bundler(path, text) {
  const loader = path.endsWith(".tsx") ? "tsx" : path.endsWith("ts") ? "ts" : "jsx";
  try {
    await esbuild.transform(text, { loader, logLevel: "silent" });
    return "";
  } catch (failure) {
    return failure.errors[0].text;
  }
}

async function judge([path, text]) {
  const first = tsc(path, text);
  // esbuild does not read declaration files.
  return [first, DECLARATIONS.test(path) ? first : await bundler(path, text)];
}

async function main() {
  const lines = fs.readFileSync(0, "utf8").split("\n");
  const answers = [];
  while (lines.length) {
    answers.push(...(await Promise.all(lines.splice(0, 200).map((line) => judge(JSON.parse(line))))));
  }
  console.log(JSON.stringify(answers));
}

main();
