"""Seeds: a sound file of each kind of configuration, with many of the fields that are read."""

PYTHON = {
    "pyproject.toml": """[project]
name = "app"
requires-python = ">=3.9"
readme = "gone.txt"
dependencies = ["requests[socks]>=2; os_name != 'nt'"]
optional-dependencies = {a = ["rich"]}
scripts = {a = "app.cli:main"}
dynamic = ["version"]
[dependency-groups]
dev = ["pytest", {include-group = "b"}]
[tool]
setuptools = {package-dir = {"" = "."}, packages = {find = {where = ["."]}}}
poetry = {packages = [{include = "app", from = "."}], group = {a = {dependencies = {b = "1"}}}}
uv = {workspace = {members = ["a/*"]}, sources = {a = {path = "a"}}}
ruff = {builtins = ["_"], extend = "ruff.toml", src = ["."], lint = {ignore = ["F821"]}}
pytest = {ini_options = {pythonpath = ["."]}}
hatch = {build = {targets = {wheel = {packages = ["app"]}}}}
""",
    "requirements.txt": "-r more.txt\n-e git+ssh://a#egg=b\nrequests==2 \\\n  --hash=sha256:1\n",
    "setup.cfg": "[options]\ninstall_requires =\n  requests\npackage_dir =\n  = .\n"
    "[options.entry_points]\nconsole_scripts =\n  a = app.cli:main\n",
    "setup.py": 'setup(name="app", install_requires=["requests"], extras_require={"a": ["b"]})\n',
    "tox.ini": "[testenv]\ndeps =\n  py39: pytest\n  -r requirements.txt\n",
    "Pipfile": 'packages = {requests = "*", a = {version = "1"}}\ndev-packages = {b = "*"}\n',
    "Pipfile.lock": '{"_meta": {"pipfile-spec": 6}, "default": {"requests": {}, "a": {}, "b": {}}}',
    "uv.lock": 'version = 1\n[[package]]\nname = "requests"\n[[package]]\nname = "app"\n',
    "poetry.lock": '[[package]]\nname = "requests"\n[metadata]\nlock-version = "2.0"\n',
}
JAVASCRIPT = {
    "package.json": """{"name": "app", "version": "1.0.0", "main": "gone.txt", "type": "module",
"workspaces": ["packages/*"], "packageManager": "npm@10", "bin": {"a": "./a.ts"},
"exports": {".": {"import": ["./a.ts"]}, "./*": "./*.ts"}, "imports": {"#b": "./b.ts"},
"scripts": {"a": "cd . && X=1 node ./a.ts | sh -c 'cat gone.txt' > out"}, "browser": {"a": "./b"},
"dependencies": {"a": "^1.0.0", "c": "file:c"}, "devDependencies": {"@types/d": "1"},
"peerDependencies": {"e": "*"}, "overrides": {"a": "1"}, "eslintConfig": {"globals": {"g": true}}}
""",
    "tsconfig.json": """{"extends": ["./base"], "files": ["a.ts"], "include": ["**/*"], "exclude": ["x"],
"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["./*"]}, "rootDirs": ["."], "types": ["node"],
"outDir": "dist", "rootDir": ".", "moduleResolution": "bundler", "lib": ["dom"], "jsx": "react",
"moduleSuffixes": [""], "customConditions": ["a"]}, "references": [{"path": "./c"}]}
""",
    "package-lock.json": """{"lockfileVersion": 3, "packages": {"": {"dependencies": {"a": "^1.0.0"}},
"node_modules/a": {"version": "1.0.0", "dependencies": {"z": "1"}}, "node_modules/@types/d":
{"version": "1.0.0"}, "node_modules/c": {"link": true, "resolved": "c"}}}
""",
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n"
    "      a: {specifier: ^1.0.0, version: 1.0.0}\npackages:\n  a@1.0.0: {}\n",
    "pnpm-workspace.yaml": 'packages: ["packages/*", "!x"]\ncatalog: {a: 1}\n',
    "yarn.lock": '__metadata:\n  version: 8\n\n"app@workspace:.":\n'
    '  resolution: "app@workspace:."\n  dependencies:\n    a: "npm:^1.0.0"\n',
}
RUST = {
    "Cargo.toml": """package = {name = "app", edition = "2021", build = "build.rs", readme = "gone.txt"}
lib = {name = "app", path = "src/lib.rs"}
bin = [{name = "b", path = "src/b.rs"}]
workspace = {members = ["a/*"], exclude = ["x"], dependencies = {c = {path = "c"}}}
dependencies = {serde = "1", b = {package = "bb", optional = true}, c = {workspace = true}}
target = {"cfg(unix)" = {dev-dependencies = {d = {path = "d"}}}}
features = {a = ["dep:b"]}
""",
    "Cargo.lock": 'version = 3\n[[package]]\nname = "serde"\n[[package]]\nname = "bb"\n',
}
GO = {
    "go.mod": 'module "a.test/app"\n\ngo 1.21\n\nrequire (\n\tb.test/b v1.0.0 // indirect\n)\n'
    "replace b.test/b v1.0.0 => ./b\n",
    "go.work": "go 1.21\nuse (\n\t.\n\t./b\n)\n",
    "go.sum": "b.test/b v1.0.0 h1:a=\nb.test/b v1.0.0/go.mod h1:a=\n",
    "vendor/modules.txt": "# b.test/b v1.0.0\n## explicit; go 1.21\nb.test/b\n",
}
JAVA = {
    "pom.xml": '<?xml version="1.0" encoding="UTF-8"?>\n'
    "<project><modules><module>a</module></modules></project>\n",
    "a/pom.xml": "<project><artifactId>a</artifactId></project>\n",
}
MANIFESTS = PYTHON | JAVASCRIPT | RUST | GO | JAVA
PATHS = {
    ".github/workflows/a.yml": """on: push
defaults: {run: {working-directory: "a", shell: "bash"}}
jobs:
  a: {uses: "./.github/workflows/b.yml"}
  b:
    runs-on: "ubuntu-latest"
    steps:
      - {uses: "actions/checkout@v4", with: {path: "a", repository: "b"}}
      - uses: ./action
      - run: |
          cd a && python -m b c.py; cp "a" b
          pip install -r r.txt; go run ./x; docker build -f D .
""",
    "action.yml": 'runs: {using: "composite", main: "a.js", image: "D", steps: [{run: "./a.sh"}]}\n',
    "compose.yaml": """include: ["a.yaml", {path: ["b.yaml"]}]
x: &x {env_file: ["a.env", {path: "b", required: false}]}
services:
  a:
    <<: *x
    build: {context: "api", dockerfile: "../D"}
    extends: {file: "c.yaml"}
    volumes: ["./a.conf:/a:ro", {type: "bind", source: "./b"}]
secrets: {a: {file: "s"}}
""",
    "Dockerfile": '# escape=\\\nFROM a AS b\nCOPY --chown=a a \\\n  b /c\nADD ["a", "b"]\n'
    "COPY <<E /a\nx\nE\nRUN --mount=type=bind,source=a b\n",
    "a.json": '{"a": {"b": 1, "b": [{"c": "}", "\\u0063": 2}]}, "//": 1, "//": 2}\n',
}
