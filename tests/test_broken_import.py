from tests.support import findings, report_on, table

PYTHON = {
    "pyproject.toml": '[project]\nname = "zoo"\ndependencies = ["redis>=5"]\n',
    ".gitignore": "secret.py\n",
    "src/zoo/__init__.py": "from .feed import *\n",
    "src/zoo/feed.py": "HOUR = 9\n\n\ndef ration():\n    return 1\n",
    "src/zoo/pens.py": "from zoo.feed import ration\n\nSIZE = 1\n",
    "tests/test_zoo.py": "import zoo\nprint(zoo.HOUR)\n",
    "redis/__init__.py": "",
    "src/zoo/c.py": '__all__ = ["C", "D"]\nC = D = 1\n',
    "src/zoo/d.py": "from .c import *\n",
    "c.py": "from zoo.d import D\n",
    "src/zoo/b.py": "if 1:\n    B = 1\n",
    "b.py": "from zoo.b import B\n",
}
FEED = "src/zoo/feed.py"
NO_RATION = "HOUR = 9\n"


@table(
    {
        "renamed everywhere": ({FEED: NO_RATION, "src/zoo/pens.py": ""}, []),
        "now imported": ({FEED: NO_RATION + "from x import ration\n"}, []),
        "now assigned in a branch": ({FEED: NO_RATION + "if HOUR:\n    a, ration = 1, 2\n"}, []),
        "now dynamic": ({FEED: NO_RATION + "def __getattr__(name): ...\n"}, []),
        "module became a package": ({FEED: None, "src/zoo/feed/__init__.py": PYTHON[FEED]}, []),
        "submodule": ({"a.py": "from zoo import pens, ration\n"}, []),
        "built, ignored or installed": (
            {
                "src/zoo/a.py": "from . import _version, secret\nimport numpy.a\nfrom redis import Redis\n"
            },
            [],
        ),
        "optional": ({"a.py": "try:\n    import zoo.a\nexcept ImportError:\n    pass\n"}, []),
        "script named like a package": (
            {"bin/flask.py": "", "bin/a.py": "from flask import Flask\n"},
            [],
        ),
        "cycle inside a function": (
            {FEED: PYTHON[FEED] + "def f():\n    from zoo.pens import SIZE\n"},
            [],
        ),
        "cycle after the definitions": ({FEED: PYTHON[FEED] + "from zoo.pens import SIZE\n"}, []),
        "constant removed from a branch": (
            {"a.py": "", "src/zoo/b.py": "if 1:\n    pass\n"},
            ["broken-import b.py:1"],
        ),
        "function removed": ({FEED: NO_RATION}, ["broken-import src/zoo/pens.py:1"]),
        "attribute behind a star": (
            {FEED: "def ration(): ...\n"},
            ["broken-import tests/test_zoo.py:2"],
        ),
        "left out of __all__": (
            {"src/zoo/c.py": '__all__ = ["C"]\nC = D = 1\n'},
            ["broken-import c.py:1"],
        ),
        "re-export dropped": ({"src/zoo/__init__.py": ""}, ["broken-import tests/test_zoo.py:2"]),
        "module moved": (
            {
                FEED: None,
                "src/zoo/food.py": PYTHON[FEED],
                "src/zoo/__init__.py": "from .food import *\n",
            },
            ["broken-import src/zoo/pens.py:1"],
        ),
        "invented name": (
            {"a.py": "from zoo.feed import (\n    HOUR,\n    DAY,\n)\n"},
            ["broken-import a.py:3"],
        ),
        "invented module": (
            {"src/zoo/a.py": "from .vet import a\n"},
            ["broken-import src/zoo/a.py:1"],
        ),
        "for types only": (
            {"a.py": "import typing\nif typing.TYPE_CHECKING:\n    from zoo import A\n"},
            ["broken-import? a.py:3"],
        ),
        "failing cycle": (
            {FEED: "from zoo.pens import SIZE\n" + PYTHON[FEED]},
            ["broken-import src/zoo/feed.py:1"],
        ),
    }
)
def test_python(after, expected):
    assert findings(PYTHON, after) == expected


def test_projects_of_one_repository_and_namespace_packages():
    before = {
        "libs/a/pyproject.toml": "",
        "libs/a/src/corp/a/util.py": "def f(): ...\n",
        "apps/b/pyproject.toml": "",
        "apps/b/main.py": "from corp.a.util import f\nimport corp.installed\n",
    }
    after = {"libs/a/src/corp/a/util.py": "def g(): ...\n"}
    (found,) = report_on(before, after).findings
    assert (found.path, found.cause.path, found.cause.line) == ("apps/b/main.py", *after, 1)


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
