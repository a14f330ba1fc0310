from tests.support import findings, report_on, table

SCRIPT = {
    "package.json": '{"workspaces": ["packages/*"], "dependencies": {"b": "1", "x": "1"}}',
    ".gitignore": "*.js\nmade.d.ts\n",
    "tsconfig.json": '{"extends": "./base"}',
    "base.json": '{"compilerOptions": {"paths": {"~/*": ["./src/*"]},}}',
    "src/feed.ts": "export const hour = 9, { day } = a;\nexport default 1;\n",
    "src/index.ts": "export * from './feed.js';\n",
    "src/a.ts": "import feed, { day } from './feed';\n",
    "src/b.ts": "import { hour } from '~/index';\n",
    "src/c.vue": "<script>\nimport { open } from '@zoo/gate';\n</script>\n",
    "packages/gate/package.json": '{"name": "@zoo/gate", "main": "dist/index.js"}',
    "packages/gate/src/index.ts": "export function open() {}\n",
}


@table(
    {
        "now in a list": (
            {"src/feed.ts": "let a, b;\nexport { a as hour, b as day, a as default };\n"},
            [],
        ),
        "now from a package": ({"src/feed.ts": "export * from 'x';\nexport default 1;\n"}, []),
        "now CommonJS": (
            {"src/feed.ts": None, "src/feed.js": "module.exports = make();\nfunction make() {}\n"},
            [],
        ),
        "built or installed": (
            {
                "src/d.ts": "import './a.gen';\nimport '../dist/a';\nimport './a?raw';\nimport 'b';\n"
            },
            [],
        ),
        "ignored declarations": ({"src/d.ts": "import './made';\n"}, []),
        "behind a barrel": (
            {"src/feed.ts": "export const day = 1;\nexport default 1;\n"},
            ["broken-import src/b.ts:1"],
        ),
        "barrel emptied": ({"src/index.ts": "export {};\n"}, ["broken-import src/b.ts:1"]),
        "default removed": (
            {"src/feed.ts": "export const hour = 9, { day } = a;\n"},
            ["broken-import src/a.ts:1"],
        ),
        "file deleted": (
            {"src/feed.ts": None},
            ["broken-import src/a.ts:1", "broken-import src/index.ts:1"],
        ),
        "importer moved": (
            {"src/a.ts": None, "src/x/a.ts": SCRIPT["src/a.ts"]},
            ["broken-import src/x/a.ts:1"],
        ),
        "workspace subpath": (
            {
                "packages/gate/package.json": '{"name": "@zoo/gate", "exports": {".": "./src/index.ts", "./*": "./src/*.ts"}}',
                "src/d.ts": "import { shut } from '@zoo/gate/index';\n",
            },
            ["broken-import src/d.ts:1"],
        ),
        "workspace": (
            {"packages/gate/src/index.ts": "export function shut() {}\n"},
            ["broken-import src/c.vue:2"],
        ),
        "invented": (
            {"src/d.ts": "import { a } from './feed';\nimport '~/vet';\n"},
            ["broken-import src/d.ts:1", "broken-import src/d.ts:2"],
        ),
    }
)
def test_a_project_with_aliases_and_workspaces(after, expected):
    assert findings(SCRIPT, after) == expected


A = "export const a = 1;\n"
B = "export const b = 1;\n"


@table(
    {
        "declared module": (
            {
                "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}',
                "env.d.ts": 'declare module "@/virtual/*";\n',
            },
            {"u.ts": 'import "@/virtual/icons";\n'},
            [],
        ),
        "augmented module": (
            {
                "m.ts": A,
                "more.d.ts": 'export {};\ndeclare module "./m" {\n  export const b: 1;\n}\n',
            },
            {"u.ts": 'import { b } from "./m";\n'},
            [],
        ),
        "default of a declaration file": (
            {"m.d.ts": "export const a: 1;\n"},
            {"u.ts": 'import m from "./m";\n'},
            [],
        ),
        "type in a comment": (
            {"m.js": "/** @typedef {number} Size */\n" + A},
            {"u.ts": 'import type { Size } from "./m";\n'},
            [],
        ),
        "told to expect an error": (
            {"m.ts": A},
            {"u.ts": '// @ts-expect-error\nimport { b } from "./m";\n'},
            ["broken-import? u.ts:2"],
        ),
        "a look at a namespace": (
            {"m.js": A},
            {"u.js": 'import * as m from "./m";\nexport default m.b;\n'},
            [],
        ),
        "guarded": ({}, {"u.js": 'try {\n  require("./local");\n} catch {}\n'}, []),
        "names of a stylesheet or a component": (
            {"a.css": "a {}\n", "A.vue": "<script setup>\nconst a = 1;\n</script>\n"},
            {"u.js": 'import { x } from "./a.css";\nimport A from "./A.vue";\n'},
            [],
        ),
        "already imported elsewhere": (
            {"v.js": 'import "./made";\n'},
            {"u.js": 'import "./made";\n'},
            [],
        ),
        "file became a folder": (
            {"m.ts": A, "u.ts": 'import { a } from "./m";\n'},
            {"m.ts": None, "m/index.ts": A},
            [],
        ),
        "file now built and ignored": (
            {"m.js": A, "u.js": 'import { a } from "./m.js";\n'},
            {"m.js": None, ".gitignore": "m.js\n"},
            ["broken-import? u.js:1"],
        ),
        "Jest supplies any ending": (
            {
                "package.json": '{"devDependencies": {"jest": "29"}}',
                "m.js": "exports.a = 1;\n",
                "u.js": 'require("./m");\n',
            },
            {"m.js": None, "m.cjs": "exports.a = 1;\n"},
            [],
        ),
        "Node does not": (
            {"m.js": "exports.a = 1;\n", "u.js": 'require("./m");\n'},
            {"m.js": None, "m.cjs": "exports.a = 1;\n"},
            ["broken-import u.js:1"],
        ),
        "a star leaves out the default": (
            {"m.ts": "export default 1;\n", "index.ts": 'export * from "./m";\n'},
            {"u.ts": 'import m from "./index";\n'},
            ["broken-import u.ts:1"],
        ),
        "stylesheet deleted despite a pattern for its type": (
            {
                "a.css": "a {}\n",
                "env.d.ts": 'declare module "*.css";\n',
                "u.ts": 'import "./a.css";\n',
            },
            {"a.css": None},
            ["broken-import u.ts:1"],
        ),
        "image deleted": (
            {"a.svg": "<svg/>\n", "u.js": 'import a from "./a.svg";\n'},
            {"a.svg": None},
            ["broken-import u.js:1"],
        ),
        "JSON deleted": (
            {"a.json": "{}\n", "u.js": 'require("./a");\n'},
            {"a.json": None},
            ["broken-import u.js:1"],
        ),
        "component deleted": (
            {
                "A.svelte": "<p />\n",
                "B.svelte": '<script>\nimport A from "./A.svelte";\n</script>\n',
            },
            {"A.svelte": None},
            ["broken-import B.svelte:2"],
        ),
        "ending changed": (
            {"m.js": A, "u.js": 'import "./m.js";\n'},
            {"m.js": None, "m.mjs": A},
            ["broken-import u.js:1"],
        ),
        "a script is an importer": (
            {"m.js": "exports.a = 1;\n", "bin/run": '#!/usr/bin/env node\nrequire("../m");\n'},
            {"m.js": None},
            ["broken-import bin/run:2"],
        ),
        "index reached by dots alone": (
            {"a/index.js": A, "a/b/u.js": 'import "..";\n'},
            {"a/index.js": None},
            ["broken-import a/b/u.js:1"],
        ),
        "file reached by an alias that does not spell it": (
            {
                "tsconfig.json": '{"compilerOptions": {"paths": {"db": ["./store.ts"], "@x/*": ["./libs/*/src"]}}}',
                "store.ts": A,
                "libs/k/src/index.ts": B,
                "u.ts": 'import "db";\n',
                "v.ts": 'import "@x/k";\n',
            },
            {"store.ts": None, "libs/k/src/index.ts": None},
            ["broken-import u.ts:1", "broken-import v.ts:1"],
        ),
    }
)
def test_modules(before, after, expected):
    assert findings(before, after) == expected


PATHS = '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}'
ALIASED = {"tsconfig.json": PATHS, "src/m.ts": A, "src/u.ts": 'import { a } from "@/m";\n'}
WORKSPACE = {
    "pnpm-workspace.yaml": "packages: [libs/*]\n",
    "package.json": '{"dependencies": {"k": "workspace:*"}}',
    "libs/k/package.json": '{"name": "k", "exports": {"./m": "./m.ts"}}',
    "libs/k/m.ts": A,
    "u.ts": 'import { a } from "k/m";\n',
}
BASE_URL = {
    "tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}',
    "redis/m.ts": A,
    "util.ts": B,
    "u.ts": 'import "redis/m";\nimport "util";\n',
}


@table(
    {
        "paths now inherited from a package": (
            ALIASED,
            {"tsconfig.json": '{"extends": "preset"}'},
            [],
        ),
        "a bundler may still know the alias": (
            {"jsconfig.json": PATHS, "src/m.js": A, "u.js": 'import "@/m";\n'},
            {"jsconfig.json": None},
            [],
        ),
        "workspace now installed": (
            WORKSPACE,
            {
                "libs/k/m.ts": None,
                "libs/k/package.json": None,
                "package.json": '{"dependencies": {"k": "^1"}}',
            },
            [],
        ),
        "replaced by a package and a built-in": (
            BASE_URL,
            {
                "redis/m.ts": None,
                "util.ts": None,
                "package.json": '{"dependencies": {"redis": "5"}}',
            },
            [],
        ),
        "what is built has a new source": (
            {
                **WORKSPACE,
                "libs/k/package.json": '{"name": "k", "exports": {"./m": "./lib/m.js"}}',
                "libs/k/src/m.ts": A,
            },
            {"libs/k/src/m.ts": None, "libs/k/src/main.ts": A},
            [],
        ),
        "a built-in takes over": (
            {**BASE_URL, "fs/promises.ts": A, "v.ts": 'import "fs/promises";\n'},
            {"fs/promises.ts": None},
            [],
        ),
        "now built, under baseUrl": (
            BASE_URL,
            {"redis/m.ts": None, ".gitignore": "redis/\n"},
            ["broken-import? u.ts:1"],
        ),
        "deleted behind a JavaScript alias": (
            {"jsconfig.json": BASE_URL["tsconfig.json"], "x/m.js": A, "u.js": 'import "x/m";\n'},
            {"x/m.js": None},
            ["broken-import u.js:1"],
        ),
        "tsc has left the project": (ALIASED, {"tsconfig.json": None}, []),
        "deleted under baseUrl": (BASE_URL, {"redis/m.ts": None}, ["broken-import u.ts:1"]),
        "paths removed": (ALIASED, {"tsconfig.json": "{}"}, ["broken-import src/u.ts:1"]),
        "paths lead elsewhere": (
            ALIASED,
            {"tsconfig.json": PATHS.replace("src", "app")},
            ["broken-import src/u.ts:1"],
        ),
        "baseUrl removed": (BASE_URL, {"tsconfig.json": "{}"}, ["broken-import u.ts:1"]),
        "a nearer config hides the paths": (
            ALIASED,
            {"src/tsconfig.json": '{"include": ["."]}'},
            ["broken-import src/u.ts:1"],
        ),
        "subpath no longer exported": (
            WORKSPACE,
            {"libs/k/package.json": '{"name": "k", "exports": {"./n": "./m.ts"}}'},
            ["broken-import u.ts:1"],
        ),
        "exported file deleted": (
            WORKSPACE,
            {"libs/k/m.ts": None},
            ["missing-file libs/k/package.json:1", "broken-import u.ts:1"],
        ),
        "left the workspace": (
            WORKSPACE,
            {"pnpm-workspace.yaml": "packages: [apps/*]\n"},
            ["broken-import u.ts:1"],
        ),
        "private name removed": (
            {"package.json": '{"imports": {"#m": "./m.js"}}', "m.js": A, "u.js": 'import "#m";\n'},
            {"package.json": "{}"},
            ["broken-import u.js:1"],
        ),
    }
)
def test_manifests(before, after, expected):
    assert findings(before, after) == expected


@table(
    {
        "the one exporter": ({"lib/m.ts": A}, "", 'import { a } from "../lib/m";'),
        "a default export": (
            {"m.ts": "export default function a() {}\n"},
            "",
            'import a from "../m";',
        ),
        "a folder's index": ({"lib/index.ts": A}, "", 'import { a } from "../lib";'),
        "the file's own endings and quotes": (
            {"src/m.ts": A, "src/n.ts": B},
            "import { b } from './n.js'\n",
            "import { a } from './m.js'",
        ),
        "the file's own alias": (
            {"tsconfig.json": PATHS, "src/lib/m.ts": A, "src/n.ts": B},
            'import { b } from "@/n";\n',
            'import { a } from "@/lib/m";',
        ),
        "a package that others import": (
            {"v.ts": 'import * as a from "pkg";\n'},
            "",
            'import * as a from "pkg";',
        ),
        "a barrel that others import": (
            {
                "lib/m.ts": A,
                "lib/index.ts": 'export * from "./m";\n',
                "v.ts": 'import { a } from "./lib";\n',
            },
            "",
            'import { a } from "../lib";',
        ),
    }
)
def test_the_help_gives_the_import_line(others, head, line):
    before = {**others, "src/u.ts": head + "export {};\n"}
    (found,) = report_on(before, {"src/u.ts": head + "export default a;\n"}).findings
    assert found.help == f"add `{line}`"


def test_a_dropped_require_is_restored_as_one():
    rest = "module.exports = join;\n"
    before = {"u.js": 'const { join } = require("path");\n' + rest}
    (found,) = report_on(before, {"u.js": rest}).findings
    assert found.help == 'restore `const { join } = require("path");`, or replace its uses'


def test_stars_that_all_lead_to_each_other_are_walked_once():
    web = {
        f"m{n}.ts": "".join(f"export * from './m{m}';\n" for m in range(20) if m != n)
        for n in range(20)
    }
    assert findings(web, {"user.ts": "import { nope } from './m0';\n"}) == [
        "broken-import user.ts:1"
    ]
