from tests.support import findings, table

SCRIPT = {
    "package.json": '{"workspaces": ["packages/*"]}',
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
        "now CommonJS": ({"src/feed.ts": None, "src/feed.js": "module.exports = f();\n"}, []),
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
                "packages/gate/package.json": '{"name": "@zoo/gate", "exports": {"./*": "./src/*.ts"}}',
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
def test_javascript(after, expected):
    assert findings(SCRIPT, after) == expected


def test_a_module_that_was_never_staged_is_named(repo):
    repo.stage({"lib/__init__.py": "from .tax import RATE\n"})
    repo.write({"lib/tax.py": "RATE = 1\n"})
    assert "lib/tax.py is on disk but not staged; run `git add`" in repo.editgate("check").out


def test_star_imports_that_all_lead_to_each_other_are_walked_once():
    for suffix, line, user in (
        (".py", "from m{} import *\n", "from m0 import nope\n"),
        (".ts", "export * from './m{}';\n", "import { nope } from './m0';\n"),
    ):
        web = {
            f"m{n}{suffix}": "".join(line.format(m) for m in range(20) if m != n) for n in range(20)
        }
        assert findings(web, {f"user{suffix}": user}) == [f"broken-import user{suffix}:1"]
