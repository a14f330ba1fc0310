"""A new version of a checker's package is not a new source."""

from editgate.external.linters.provenance import is_redirected
from editgate.model.tree import Entry, Overlay, Tree
from editgate.sources.texts import text_change
from tests.support import table

FILES = {
    "package.json": """{
  "scripts": {"tsc": "tsc -p app"},
  "overrides": {},
  "devDependencies": {"typescript": "^5.0.0", "pad": "1.0.0"}
}
""",
    "package-lock.json": """{
  "packages": {
    "node_modules/pad": {"version": "1.0.0", "bin": {"pad": "cli.js"}},
    "node_modules/typescript": {
      "version": "5.0.0",
      "resolved": "https://npm.example/typescript/-/typescript-5.0.0.tgz",
      "integrity": "sha512-a/5.0.0==",
      "bin": {"tsc": "bin/tsc"}
    }
  }
}
""",
    "yarn.lock": """# yarn lockfile v1

typescript@^5.0.0:
  version "5.0.0"
  resolved "https://npm.example/typescript/-/typescript-5.0.0.tgz#5.0.0"
""",
    "berry/yarn.lock": """__metadata:
  version: 8

"typescript@npm:^5.0.0":
  version: 5.0.0
  resolution: "typescript@npm:5.0.0"
""",
    "pnpm-lock.yaml": """importers:
  .:
    devDependencies:
      typescript:
        specifier: ^5.0.0
        version: 5.0.0
packages:
  typescript@5.0.0:
    resolution: {integrity: sha512-a/5.0.0==}
""",
    ".npmrc": "registry=https://npm.example\n",
    "pyproject.toml": """[dependency-groups]
dev = ["mypy>=5.0.0", "pad"]

[tool.mypy]
files = ["src"]
""",
    "uv.lock": """[[package]]
name = "mypy"
version = "5.0.0"
source = { registry = "https://index.example/simple" }
wheels = [{ url = "https://files.example/ab/12cd/mypy-5.0.0-py3-none-any.whl" }]
""",
    "requirements-dev.txt": """# Tools
mypy==5.0.0 \\
    --hash=sha256:12cd
pad
""",
}
SOURCES = '[tool.uv.sources]\nmypy = { path = "own" }\n[tool.mypy]'
INDEX = '[[tool.uv.index]]\nurl = "https://other.example"\n[tool.mypy]'


def redirects(path, old, new):
    before = FILES[path].encode()
    after = FILES[path].replace(old, new).encode()
    assert before != after
    change = text_change([(path, before, after)], Overlay(Tree(), {path: Entry(before)}))
    return is_redirected(change, "tsc", by_npm=True) or is_redirected(change, "mypy", by_npm=False)


@table(
    {f"a new version in {p}": (p, "5.0.0", "5.1.2") for p in FILES if p != ".npmrc"}
    | {
        "pnpm's peers": ("pnpm-lock.yaml", "version: 5.0.0", "version: 5.0.0(@a/b@1.0(c@2.0))"),
        "new checksums": ("uv.lock", "ab/12cd", "ef/34"),
        "another package's source": ("package.json", '"1.0.0"', '"file:./pad"'),
        "a script": ("package.json", "-p app", "-p web/app"),
        "the checker's settings": ("pyproject.toml", '"src"', '"lib/src"'),
        "a comment": ("requirements-dev.txt", "Tools", "Checkers"),
        "a byte-order mark": ("requirements-dev.txt", "# Tools", "\ufeff# Tools"),
    }
)
def test_the_source_stays(path, old, new):
    assert not redirects(path, old, new)


@table(
    {
        "a folder": ("package.json", "^5.0.0", "file:./own"),
        "an alias": ("package.json", "^5.0.0", "npm:own@5.0.0"),
        "a repository": ("package.json", "^5.0.0", "own/typescript"),
        "an archive": ("package.json", "^5.0.0", "5.tgz"),
        "an override": ("package.json", "{}", '{"typescript": "link:own"}'),
        "another host": ("package-lock.json", "npm.example", "other.example"),
        "another archive": ("package-lock.json", "typescript/-/typescript", "own/-/own"),
        "another package takes the name": ("package-lock.json", '{"pad":', '{"tsc":'),
        "a lock file that does not parse": ("package-lock.json", '"packages":', ""),
        "Yarn 1": ("yarn.lock", "npm.example", "other.example"),
        "a later Yarn": ("berry/yarn.lock", '"typescript@npm:5', '"own@npm:5'),
        "pnpm's peer": ("pnpm-lock.yaml", "version: 5.0.0", "version: 5.0.0(a@file:own)"),
        "pnpm's link": ("pnpm-lock.yaml", "version: 5.0.0", "version: link:own"),
        "pnpm's archive": ("pnpm-lock.yaml", "{integrity", "{tarball: own.tgz, integrity"),
        "the registry": (".npmrc", "npm.example", "other.example"),
        "an address": ("pyproject.toml", "mypy>=5.0.0", "MyPy @ file:own"),
        "uv's sources": ("pyproject.toml", "[tool.mypy]", SOURCES),
        "uv's index": ("pyproject.toml", "[tool.mypy]", INDEX),
        "uv's wheel": ("uv.lock", "files.example", "other.example"),
        "pip's index": ("requirements-dev.txt", "pad", "--index-url https://other.example"),
        "pip's path": ("requirements-dev.txt", "pad", "./own"),
    }
)
def test_the_source_changes(path, old, new):
    assert redirects(path, old, new)
