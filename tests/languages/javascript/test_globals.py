"""Names that no scope of their file binds."""

import json

from tests.support import findings, in_file, table


def depends(*names):
    return {"package.json": json.dumps({"dependencies": dict.fromkeys(names, "1")})}


def use(code):
    return f"export default {code};\n"


def brief(before, after):
    return [finding.partition(" ")[0] for finding in findings(before, after)]


UNDEFINED = ["undefined-name"]
WARNED = ["undefined-name?"]
DROPPED = ["dropped-import"]
PAGE = '<script src="https://example.com/leaflet.js"></script>'


@table(
    {
        "a host's ordinary name": ({}, "u.js", use("[name, location]"), []),
        "hosts": (
            {},
            "u.js",
            use("[fetch, Buffer, Deno, Bun, chrome, GM_getValue, __ENV, $state]"),
            [],
        ),
        "types of the library": (
            {},
            "u.ts",
            "export type A = Partial<RequestInit> | NodeJS.Timeout;\n",
            [],
        ),
        "a test runner, in a test": ({}, "u.spec.js", use("context"), []),
        "a test runner, beside describe": ({}, "u.js", use("[describe, context]"), []),
        "a framework in use": ({"appsscript.json": "{}"}, "u.js", use("Logger"), []),
        "auto-imports": (depends("nuxt"), "u.ts", use("useFoo()"), []),
        "a constant's spelling": ({}, "u.js", use("__BUILD__"), []),
        "define": (
            {"vite.config.js": "export default { define: { version: 1 } };\n"},
            "u.js",
            use("version"),
            [],
        ),
        "a table built apart": (
            {"build.js": 'const all = { "RELEASE": 1 };\nmodule.exports = all;\n'},
            "u.js",
            use("RELEASE"),
            [],
        ),
        "ProvidePlugin": (
            {"webpack.config.js": 'exports.a = new w.ProvidePlugin({ h: "preact" });\n'},
            "u.js",
            use("h"),
            [],
        ),
        "ESLint, in JSON": ({".eslintrc": '{"globals": {"app": true}}'}, "u.js", use("app"), []),
        "ESLint, in JSON with comments": (
            {".eslintrc.json": '{"globals": {/* ours */ "app": true,}}'},
            "u.js",
            use("app"),
            [],
        ),
        "ESLint, in YAML": (
            {".eslintrc.yml": "env: {}\nglobals:\n  app: true\n"},
            "u.js",
            use("app"),
            [],
        ),
        "ESLint, in unnamed YAML": (
            {".eslintrc": "globals:\n  app: true\n"},
            "u.js",
            use("app"),
            [],
        ),
        "declare global": (
            {"g.ts": "export {};\ndeclare global {\n  var app: 1;\n}\n"},
            "u.ts",
            use("app"),
            [],
        ),
        "a declaration file": (
            {"g.d.ts": "interface App {}\n"},
            "u.ts",
            "export type A = App;\n",
            [],
        ),
        "set on window": ({"g.js": "export {};\nwindow.app = 1;\n"}, "u.js", use("app"), []),
        "a plain script's": ({"g.js": "function app() {}\n"}, "u.js", use("app"), []),
        "in a plain script": ({}, "u.js", "gettext();\n", []),
        "a page's inline script": (
            {"a.html": "<script>var app = 1;</script>"},
            "u.js",
            use("app"),
            [],
        ),
        "a page's library": (
            {"a.html": '<script src="/js/d3.min.js"></script>'},
            "u.js",
            use("d3"),
            [],
        ),
        "a package of types": (
            depends("@types/geojson"),
            "u.ts",
            "export type A = GeoJSON.Point;\n",
            [],
        ),
        "a package's namespace": (
            depends("malevic"),
            "u.ts",
            "export type A = Malevic.Child;\n",
            [],
        ),
        "await before brackets": (
            {},
            "u.js",
            "export const a = await (await fetch()).json();\n",
            [],
        ),
        "React's types": ({}, "u.ts", "export type A = React.FC;\n", []),
        "a component's type parameter": (
            {},
            "U.vue",
            '<script setup lang="ts" generic="T">\nlet a: T;\n</script>\n',
            [],
        ),
        "already used freely": ({"v.js": use("app")}, "u.js", use("app"), []),
        "perhaps a page's library": ({"a.html": PAGE}, "u.js", use("L"), WARNED),
        "perhaps a dependency's": (depends("ember-source"), "u.js", use("Ember"), WARNED),
        "perhaps in ambient types": (
            {"tsconfig.json": '{"compilerOptions": {"types": ["x"]}}'},
            "u.ts",
            use("Game"),
            WARNED,
        ),
        "perhaps a platform's type": (
            depends("@types/w3c-web-usb"),
            "u.ts",
            "export type A = USBGadget;\n",
            WARNED,
        ),
        "perhaps a library's type": (
            depends("@types/jquery"),
            "u.ts",
            "export type A = JQueryStatic;\n",
            WARNED,
        ),
        "perhaps in referenced types": (
            {"env.d.ts": '/// <reference types="x" />\n'},
            "u.ts",
            use("Game"),
            WARNED,
        ),
        "imported elsewhere": (
            {"a.html": PAGE, "v.js": 'import L from "l";\n'},
            "u.js",
            use("L"),
            UNDEFINED,
        ),
        "a test runner's, outside tests": ({}, "u.js", use("context"), UNDEFINED),
        "a framework not in use": ({}, "u.js", use("Logger"), UNDEFINED),
        "a type as a value": ({}, "u.js", use("RequestInit"), UNDEFINED),
        "some other key of a config": (
            {"vite.config.js": "export default { define: {}, root: 1 };\n"},
            "u.js",
            use("root"),
            UNDEFINED,
        ),
        "a directive inside a string": (
            {
                "env.d.ts": """type Help = `
/// <reference types="x" />
`;
"""
            },
            "u.ts",
            use("Game"),
            UNDEFINED,
        ),
        "private to another module": (
            {"g.js": "const app = window;\nexport {};\n"},
            "u.js",
            use("app"),
            UNDEFINED,
        ),
        "in a CommonJS module": ({}, "u.js", "module.exports = app;\n", UNDEFINED),
        "the browser's class as a component": ({}, "u.jsx", use("<Image />"), UNDEFINED),
    }
)
def test_a_new_use(others, path, code, expected):
    assert brief(others, {path: code}) == expected


OWN = {"m.js": "export class Request {}\n"}


@table(
    {
        "a package's polyfill": ({}, 'import fetch from "node-fetch";\n', "fetch", []),
        "a polyfill of its own": (
            {"shims.js": OWN["m.js"]},
            'import { Request } from "./shims";\n',
            "Request",
            [],
        ),
        "the host's, handed on": (
            {"m.js": "export const Request = window.Request;\n"},
            'import { Request } from "./m";\n',
            "Request",
            [],
        ),
        "a package's, handed on": (
            {"m.js": 'export { Request } from "undici";\n'},
            'import { Request } from "./m";\n',
            "Request",
            [],
        ),
        "its own, now auto-imported": (
            {**OWN, **depends("nuxt")},
            'import { Request } from "./m";\n',
            "Request",
            [],
        ),
        "now set on window": (
            {"g.js": "export const a = 1;\nwindow.a = a;\n"},
            'import a from "a";\n',
            "a",
            [],
        ),
        "now set by a script": ({"g.js": "window.a = 1;\n"}, 'import a from "a";\n', "a", []),
        "React, for JSX": ({}, 'import React from "react";\n', "<a />", []),
        "now auto-imported": (
            depends("unplugin-auto-import"),
            'import { ref } from "vue";\n',
            "ref",
            [],
        ),
        "React, as a value": ({}, 'import React from "react";\n', "React.memo", DROPPED),
        "its own module's": (OWN, 'import { Request } from "./m";\n', "Request", DROPPED),
        "its own, beside a use of window": (
            {"m.js": OWN["m.js"] + "window.x();\n"},
            'import { Request } from "./m";\n',
            "Request",
            DROPPED,
        ),
        "its own component file": (
            {"Image.vue": "<template />\n"},
            'import Image from "./Image.vue";\n',
            "{ Image }",
            DROPPED,
        ),
        "a component": ({}, 'import { Text } from "ui";\n', "<Text />", DROPPED),
        "a script has the name too": (
            {"g.js": "var a = 1;\n"},
            'import a from "a";\n',
            "a",
            DROPPED,
        ),
        "an asset's": ({"a.svg": "<svg />\n"}, 'import Image from "./a.svg";\n', "Image", []),
    }
)
def test_a_dropped_import(others, line, code, expected):
    assert brief({**others, "u.jsx": line + use(code)}, {"u.jsx": use(code)}) == expected


def test_a_module_that_goes_with_its_import_stood_in_for_the_host():
    before = {**OWN, "u.js": 'import { Request } from "./m";\n' + use("Request")}
    assert brief(before, {"m.js": None, "u.js": use("Request")}) == []


@table(
    {
        "taken from the host": ({}, "const name = window.name;", "name", []),
        "taken from the host over several lines": (
            {},
            """const {
              name,
            } = window;""",
            "name",
            [],
        ),
        "beside a use of the host": ({}, "const name = f(); window.x();", "name", UNDEFINED),
        "plainly the host's": ({}, "const fetch = f();", "fetch", []),
        "now a composable's": (
            {**depends("nuxt"), "c.js": "export const user = 1;\n"},
            "const user = f();",
            "user",
            [],
        ),
        "perhaps the host's": ({}, "const location = f();", "location", WARNED),
        "hardly the host's": ({}, "const name = f();", "name", UNDEFINED),
        "despite auto-imports": (depends("nuxt"), "const user = f();", "user", UNDEFINED),
    }
)
def test_a_lost_local(others, line, name, expected):
    def code(first):
        return f"export function a(f) {{\n  {first}\n  return {name};\n}}\n"

    assert brief({**others, "u.js": code(line)}, {"u.js": code("")}) == expected


@table(
    {
        "to another script": ({"b.js": "function draw() {}\n"}, []),
        "to a page": ({"a.html": "<script>function draw() {}</script>"}, []),
        "nowhere": ({}, UNDEFINED),
    }
)
def test_a_function_leaves_a_plain_script(others, expected):
    before = {"a.js": "function draw() {}\ndraw();\n"}
    assert brief(before, {**others, "a.js": "draw();\n"}) == expected


def test_a_top_level_name_that_the_host_has_too_may_go():
    assert brief({"u.js": "const name = 1;\n" + use("name")}, {"u.js": use("name")}) == []


@table(
    {
        "globally": ("declare global", []),
        "in a package's module": ("declare module 'chai'", []),
        "in a namespace of the file's own": ("namespace Own", ["undefined-name:5"]),
    }
)
def test_a_namespace_may_only_add_to_one_from_a_package(block, expected):
    inside = (
        "  namespace Chai {\n    export interface Assertion {}\n  }\n  var expect: Chai.Expect;\n"
    )
    assert in_file("a.ts", None, f"{block} {{\n{inside}}}\nexport {{}};\n") == expected
