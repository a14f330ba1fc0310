"""Default exports, removed props, and CommonJS's names in an ES module."""

import json

from tests.support import findings, in_file, report_on, table


@table(
    {
        "two values": ("a.js", "export default 1;\nexport default 2;", True),
        "two sorts": ("a.ts", "export default class A {}\nexport default function b() {}", True),
        "a list": ("a.js", "export default function a() {}\nexport { a as default };", True),
        "overloads": (
            "a.ts",
            "export default function a();\nexport default function a() {}",
            False,
        ),
        "merged": ("a.ts", "export default interface A {}\nexport default class A {}", False),
        "passed on": ("a.js", "export default 1;\nexport { default as b } from 'node:fs';", False),
    }
)
def test_two_default_exports(path, text, is_broken):
    assert in_file(path, None, text) == ["duplicate-definition:2"] * is_broken


NAMED = "interface P { a: 1; %s }\nexport const Row = (p: P) => null;"
INLINE = "export function Row(p: { a: 1; %s }) { return null; }"
INHERITS = 'import type { B } from "node:b";\n' + NAMED.replace("P {", "P extends B {")
HOOK = {"j.d.ts": "declare namespace JSX { interface IntrinsicAttributes { b?: 1 } }"}


@table(
    {
        "an interface": (NAMED, "b", {}, True),
        "a type written in place": (INLINE, "b", {}, True),
        "a base from a package": (INHERITS, "b", {}, False),
        "an index signature": (NAMED.replace("a: 1", "[k: string]: 1"), "b", {}, False),
        "React's own": (NAMED, "key", {}, False),
        "allowed everywhere": (NAMED, "b", HOOK, False),
        "a default": (NAMED + "Row.defaultProps = { b: 1 };", "b", {}, False),
    }
)
def test_a_removed_prop(row, prop, others, is_broken):
    page = f'import {{ Row }} from "./row";\n<Row a={{1}} {prop}={{1}} never={{1}} />;'
    before = {"row.tsx": row % f"{prop}?: 1", "page.tsx": page, **others}
    assert findings(before, {"row.tsx": row % ""}) == ["undefined-name page.tsx:2"] * is_broken


def package(script="", **more):
    return {"package.json": json.dumps({"type": "module", "scripts": {"a": script}, **more})}


NODE = package("node a.js")
USE = "console.log(__dirname);"
MAIN = package("node main.js") | {"main.js": 'import "./a.js";'}
IMAGE = package() | {"Dockerfile": 'FROM node\nWORKDIR /app\nCOPY . .\nCMD ["node", "a.js"]\n'}
STEPS = "on: push\njobs:\n  a:\n    runs-on: x\n    steps:\n      - uses: actions/checkout@v4\n"
WORKFLOW = package() | {".github/workflows/a.yml": STEPS + "      - run: node a.js\n"}


@table(
    {
        "a script": (NODE, USE, "error"),
        "require": (NODE, 'require("node:fs");', "error"),
        "exports": (NODE, "module.exports = 1;", "error"),
        "a condition": (NODE, "if (require.main) {}", "error"),
        "a shebang": (package(), f"#!/usr/bin/env node\n{USE}", "error"),
        "an image": (IMAGE, f"export {{}}; {USE}", "error"),
        "a workflow": (WORKFLOW, USE, "error"),
        "imported": (MAIN, USE, "error"),
        "in an imported function": (MAIN, "export const f = () => __dirname;", "warning"),
        "CommonJS": (package("node a.js", type="commonjs"), USE, ""),
        "bundled": (package("vite -c a.js"), USE, ""),
        "Bun": (package("bun a.js"), USE, ""),
        "a loader": (package("node --import shims a.js"), USE, ""),
        "bound": (NODE, f"const __dirname = import.meta.dirname; {USE}", ""),
        "tested": (NODE, f'if (typeof require === "undefined") process.exit(); {USE}', ""),
        "a fallback": (NODE, "console.log(import.meta.dirname ?? __dirname);", ""),
        "made global": (NODE | {"b.js": "globalThis.__dirname = 1;"}, USE, ""),
        "sent to a page": (NODE, "export const f = (p) => p.evaluate(() => __dirname);", ""),
        "there before": (NODE | {"a.js": USE}, f"{USE}\n{USE}", ""),
    }
)
def test_commonjs_names_in_an_es_module(before, text, severity):
    found = report_on({"a.js": ""} | before, {"a.js": text}).findings
    assert [finding.severity for finding in found] == [severity] * bool(severity)
