import pytest

from tests.languages.paths.cases import without
from tests.support import findings, report_on, table

PY, CARGO, NPM, TS = "pyproject.toml", "Cargo.toml", "package.json", "tsconfig.app.json"
WARNED = ["missing-file? package.json:1"]


@table(
    {
        "prose": (NPM, '{"description": "a.js", "files": ["a.js"]}', "a.js", []),
        "built": (NPM, '{"main": "a.js", "scripts": {"b": "rollup -o a.js"}}', "a.js", []),
        "a comment": (NPM, '{"scripts": {"//": "node a.js"}}', "a.js", []),
        "a fixture": ("tests/fixtures/package.json", '{"main": "a.js"}', "tests/fixtures/a.js", []),
        "never parsed": (NPM, '{"main": "a.js"', "a.js", []),
        "odd shapes": (PY, 'project = 1\n[tool]\nuv = ["a.md"]', "a.md", []),
        "a package's configuration": (TS, '{"extends": "base.json"}', "base.json", []),
        "included": (TS, '{"include": ["a.ts"]}', "a.ts", []),
        "main": (NPM, '{"main": "./lib"}', "lib/index.js", [1]),
        "an application's main": (NPM, '{"main": "a", "scripts": {"start": "vite"}}', "a", WARNED),
        "started by its main": (NPM, '{"main": "a", "scripts": {"start": "node ."}}', "a", [1]),
        "an overridden main": (NPM, '{"main": "a", "exports": {".": "./b"}}', "a", WARNED),
        "a subcommand": (NPM, '{"scripts": {"a": "ruff check ."}}', "check/a", []),
        "bin": (NPM, '{"bin": {"a":\n"a.js"}}', "a.js", [2]),
        "exports": (NPM, '{"exports": {".": {"import": ["./a.js"]}}}', "a.js", [1]),
        "a local package": (NPM, '{"dependencies": {"a": "file:a"}}', "a/package.json", [1]),
        "extends": (TS, '// Why.\n{"extends": ["./base"],}', "base.json", [2]),
        "files": (TS, '{"files": ["a.ts"]}', "a.ts", [1]),
        "references": ("a/" + TS, '{"references": [{"path": ".."}]}', "tsconfig.json", [1]),
        "readme": (PY, '# "a.md"\n[project]\nname = "a.md"\nreadme = "a.md"', "a.md", [4]),
        "licence": (PY, "[project]\nlicense = {file = '''A'''}", "A", [2]),
        "a quoted key": (PY, '["project".urls]\n["project".readme]\nfile = "a"', "a", [3]),
        "dynamic": (
            PY,
            '[tool.setuptools.dynamic]\nreadme.file = ["a"]',
            "a",
            ["missing-file? pyproject.toml:2"],
        ),
        "a target": (CARGO, '[[bin]]\npath = "b"\n[[bin]]\npath = "a.rs"', "a.rs", [4]),
        "a build script": (CARGO, '[package]\nbuild = "a.rs"', "a.rs", [2]),
        "a member": (CARGO, '[workspace]\nmembers = [\n"a",\n]', "a/Cargo.toml", [3]),
        "a crate": (CARGO, "[target.'cfg(a)'.dependencies]\na.path = 'a'", "a/Cargo.toml", [2]),
    }
)
def test_a_field(path, text, gone, expected):
    assert without(path, text + "\n", gone) == expected


@table(
    {
        "by nothing": ("", {}, []),
        "by the project": ('[dependency-groups]\ndev = ["A_b[x]>=1"]\n', {}, [2]),
        "by a member": (
            '[tool.uv.workspace]\nmembers = ["m"]\n',
            {"m/pyproject.toml": '[project]\ndependencies = ["a-b"]\n'},
            [2],
        ),
    }
)
def test_a_source_of_uv_counts_if_it_is_required(rest, others, expected):
    text = f'[tool.uv.sources]\na-b.path = "b"\n{rest}'
    assert without(PY, text, "b/pyproject.toml", others) == expected


def test_what_a_finding_says():
    before = {NPM: '{"scripts": {"a": "echo \\"é\\" && node a.js"}}\n', "a.js": "1;\n"}
    (found,) = report_on(before, {"a.js": None, "b/a.js": "1;\n"}).findings
    assert found.text[found.column - 1 :][: found.width] == "a.js"
    assert found.message == "`a.js` was moved, and the script `a` still names it"
    assert found.help == "it is now b/a.js; update this path"
    assert (found.cause.path, found.cause.side) == ("a.js", "before")


@pytest.mark.parametrize("others", [0, 50])
def test_every_source(repo, others):
    repo.write({f"p{n}/package.json": "{}" for n in range(others)})
    repo.commit({"ops/Dockerfile.dev": "COPY conf /\n", "conf/a.txt": "x\n"})
    expected = ["missing-file ops/Dockerfile.dev:1"]
    patch = "--- a/conf/a.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n"
    assert repo.findings("-", stdin=patch) == expected
    repo.write({"conf/a.txt": None})
    assert repo.findings("--worktree") == expected
    repo.stage({})
    assert repo.findings() == expected
    repo.commit({})
    assert repo.findings("--range", "HEAD~1..HEAD") == expected


SCRIPT = '[project.scripts]\na = "shop.cli:main"\n'
CODE = {"shop/__init__.py": "", "shop/cli.py": "def main():\n    pass\n"}
RENAMED = {"shop/cli.py": "def run():\n    pass\n"}
BROKEN = ["broken-import pyproject.toml:2"]


@table(
    {
        "updated": (SCRIPT, RENAMED | {PY: SCRIPT.replace("main", "run")}, []),
        "imported now": (SCRIPT, {"shop/cli.py": "from click import main\n"}, []),
        "made at run time": (SCRIPT, {"shop/cli.py": "def __getattr__(name):\n    pass\n"}, []),
        "broken before": (SCRIPT.replace("main", "old"), {"shop/cli.py": None}, []),
        "installed": ("", {PY: SCRIPT.replace("shop", "other")}, []),
        "in a namespace": ("", {PY: SCRIPT.replace("shop", "ns"), "ns/a.py": ""}, []),
        "moved under src": (SCRIPT, dict.fromkeys(CODE) | {f"src/{p}": CODE[p] for p in CODE}, []),
        "renamed": (SCRIPT, RENAMED, BROKEN),
        "module gone": (SCRIPT, {"shop/cli.py": None}, BROKEN),
        "package gone": (SCRIPT, dict.fromkeys(CODE), BROKEN),
        "new": ("", {PY: SCRIPT.replace("main", "start")}, BROKEN),
        "new, with no module": ("", {PY: SCRIPT.replace("cli", "app")}, BROKEN),
        "a plugin": (
            '[project.entry-points."a.b"]\na = "shop.cli"\n',
            {"shop/cli.py": None},
            BROKEN,
        ),
        "Poetry": ('[tool.poetry.scripts]\na = "shop.cli:main [x]"\n', RENAMED, BROKEN),
    }
)
def test_an_entry_point(manifest, after, expected):
    assert findings(CODE | {PY: manifest}, after) == expected


def test_an_entry_point_in_setup_cfg():
    text = "[options.entry_points]\nconsole_scripts =\n    a = os:getcwd\n    b = shop.cli:main\n"
    assert findings(CODE | {"setup.cfg": text}, RENAMED) == ["broken-import setup.cfg:4"]
