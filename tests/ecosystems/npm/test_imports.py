import json

from tests.support import findings, report_on, table

ERROR, WARNING = ["missing-dependency src/a.ts:1"], ["missing-dependency? src/a.ts:1"]
BASE_URL = {"tsconfig.json": '{"compilerOptions": {"baseUrl": "."}}'}


def package(**fields):
    return json.dumps({"name": "shelf"} | fields, indent=2) + "\n"


def project(*names, **fields):
    """With a lock file that is in step."""
    wanted = dict.fromkeys(names, "1.0.0")
    places = {f"node_modules/{name}": {"version": "1.0.0"} for name in names}
    lock = {"lockfileVersion": 3, "packages": {"": {"dependencies": wanted}} | places}
    return {
        "package.json": package(dependencies=wanted, **fields),
        "package-lock.json": json.dumps(lock),
    }


def beside(files, **fields):
    return project(**fields) | files


@table(
    {
        "no manifest": ({}, "ms", []),
        "a manifest that does not parse": ({"package.json": "{"}, "ms", []),
        "built in": (project(), "fs/promises", []),
        "a scheme": (project(), "astro:content", []),
        "no package's name": (project(), "$app/stores", []),
        "a private name": (project(), "#db", []),
        "declared": (project("@a/b"), "@a/b/c", []),
        "a peer": (project(peerDependencies={"ms": "*"}), "ms", []),
        "an optional peer": (project(peerDependenciesMeta={"ms": {}}), "ms", []),
        "bundled": (project(bundleDependencies=["ms"]), "ms", []),
        "itself": (project(), "shelf/a", []),
        "a host's": (project(), "k6/http", []),
        "an engine's": (project(engines={"nova": "*"}), "nova", []),
        "a framework's": (project("next"), "server-only", []),
        "a test runner's": (project("jest"), "@jest/globals", []),
        "anything in Deno": (beside({"deno.json": "{}"}), "oak", []),
        "Bun's own": (beside({"bunfig.toml": ""}), "ws", []),
        "not Bun's own": (beside({"bunfig.toml": ""}), "ms", ERROR),
        "ignored under baseUrl": (beside(BASE_URL | {".gitignore": "/made/\n"}), "made/a", []),
        "not ignored under baseUrl": (beside(BASE_URL | {".gitignore": "*.js\n"}), "m/a.js", ERROR),
        "a sibling": (beside({"libs/a/package.json": '{"name": "ms"}'}), "ms", []),
        "paths": (
            beside({"tsconfig.json": '{"compilerOptions": {"paths": {"g*": ["made/*"]}}}'}),
            "gen",
            [],
        ),
        "baseUrl": (
            beside({"tsconfig.json": '{"compilerOptions": {"baseUrl": "x"}}', "x/ui/a.md": ""}),
            "ui/made",
            [],
        ),
        "a bundler's alias": (
            beside({"vite.config.js": 'export default { resolve: { alias: { "@ui": "/x" } } };'}),
            "@ui/button",
            [],
        ),
        "Jest's alias": (project(jest={"moduleNameMapper": {"^ui/(.*)$": "x"}}), "ui/a", []),
        "an external, as a pattern": (
            beside({"rollup.config.js": "export default { external: [/^@ui\\/kit/] };"}),
            "@ui/kit/button",
            [],
        ),
        "an alias that is assigned": (
            beside({"next.config.js": 'export default (c) => { c.alias["ui-kit"] = "x"; };'}),
            "ui-kit",
            [],
        ),
        "an alias in a template": (
            beside({"build.js": "export const alias = (a) => [`@ui/${a}`];"}),
            "@ui/kit",
            [],
        ),
        "RequireJS's paths": (
            beside({"main.js": 'require.config({ paths: { ms: "x" } });'}),
            "ms",
            [],
        ),
        "a patched loader": (
            beside(
                {"p.js": 'const Module = require("module");\nModule._load = (n) => n === "ms";'}
            ),
            "ms",
            [],
        ),
        "a virtual mock": (
            beside({"a.test.js": 'jest.mock("ui-kit", () => 1, { virtual: true });'}),
            "ui-kit",
            [],
        ),
        "run by npx": (beside({"ci.sh": "npx --package=ms a\n"}), "ms", []),
        "a mock": (beside({"__mocks__/ms.js": ""}), "ms", []),
        "a plugin's": (
            beside({"p.js": 'export const resolveId = (id) => id === "routes";'}),
            "routes",
            [],
        ),
        "an import map": (
            beside({"a.html": '<script type="importmap">{"imports": {"ms": "/m.js"}}</script>'}),
            "ms",
            [],
        ),
        "a file under a source folder": (beside({"src/ui/button.ts": ""}), "ui/button", []),
        "NODE_PATH": (beside({"src/db.js": "", ".env": "NODE_PATH=src\n"}), "db", []),
        "installed by a script": (beside({"ci.sh": "npm install --no-save ms\n"}), "ms", []),
        "ambient": (beside({"a.d.ts": 'declare module "ms";\n'}), "ms", []),
        "committed": (beside({"node_modules/ms/index.js": ""}), "ms", []),
        "on some hosts": (project(), "@aws-sdk/client-s3", WARNING),
        "perhaps hoisted": ({"package.json": package(dependencies={"a": "1"})}, "ms", WARNING),
        "the lock file is behind": (
            project() | {"package.json": package(dependencies={"a": "1"})},
            "ms",
            WARNING,
        ),
        "invented": (project("a"), "ms", ERROR),
        "invented in a known scope": (project("@a/b"), "@a/c", ERROR),
        "nothing could bring it": ({"package.json": package()}, "ms", ERROR),
        "a complete install lacks it": (
            {"package.json": package(dependencies={"a": "1"}), "node_modules/a/index.js": ""},
            "ms",
            ERROR,
        ),
        "another framework's": (project(), "server-only", ERROR),
        "only on this machine": (
            beside({"node_modules/ms/index.js": "", ".gitignore": "node_modules/\n"}),
            "ms",
            ERROR,
        ),
        "a file of that name": (beside({"src/redis.ts": ""}), "redis", ERROR),
        "a comment beside an alias": (
            beside({"vite.config.js": "export default { alias: {} }; // Takes 5 ms."}),
            "ms",
            ERROR,
        ),
        "only imported beside an alias": (
            beside({"vite.config.js": 'try { require("ms"); } catch {}\nexports.alias = {};'}),
            "ms",
            ERROR,
        ),
        "a keyword": (project(keywords=["ms"]), "ms", ERROR),
    }
)
def test_a_new_import(before, module, expected):
    assert findings(before, {"src/a.ts": f'import "{module}";\n'}) == expected


@table(
    {
        "a type": ("src/a.ts", 'import type { A } from "ms";\nexport let a: A;\n', []),
        "a type, unmarked": ("src/a.ts", 'import { A } from "ms";\nexport let a: A;\n', []),
        "optional": ("a.js", 'try {\n  require("pad");\n} catch {}\n', []),
        "a fixture": ("test/fixtures/a.js", 'import "pad";\n', []),
        "a template": ("templates/app/a.js", 'import "pad";\n', []),
        "a value": ("src/a.ts", 'import ms from "ms";\nexport const a = () => ms(1);\n', ERROR),
        "a type that nothing declares": ("src/a.ts", 'export type { A } from "pad";\n', ERROR),
    }
)
def test_where_only_types_are_declared(path, code, expected):
    assert findings(project("@types/ms"), {path: code}) == expected


def test_an_example_counts_once_it_is_installed():
    own = {f"examples/a/{path}": text for path, text in project().items()}
    after = {"examples/a/a.js": 'import "ms";\n'}
    assert findings({"examples/a/package.json": package()}, after) == []
    assert findings(own, after) == ["missing-dependency examples/a/a.js:1"]


@table(
    {
        "with its import": (project() | {"src/a.ts": "export {};\n"}, []),
        "to another section": ({"package.json": package(devDependencies={"ms": "1.0.0"})}, []),
        "from both files": (project(), ERROR),
        "from the manifest alone": ({"package.json": package()}, ERROR),
    }
)
def test_a_declaration_goes(after, expected):
    assert findings(project("ms") | {"src/a.ts": 'import "ms/a";\n'}, after) == expected


def test_a_warning_says_why_it_is_no_error():
    before = project("a", "ms") | {"package.json": package(dependencies={"a": "1.0.0"})}
    before["package-lock.json"] = before["package-lock.json"].replace(', "ms": "1.0.0"', "")
    (finding,) = report_on(before, {"a.js": 'import "ms";\n'}).findings
    assert finding.message.endswith("only package-lock.json holds it, for another package")


@table(
    {
        "a type": ("import type { A } from 'core';", WARNING),
        "a type that does not say so": ("import { A } from 'core'; let a: A;", WARNING),
        "a value": ("import { f } from 'core'; f();", ERROR),
        "other types": ("import type { A } from 'other';", ERROR),
    }
)
def test_types_that_another_package_brings(line, expected):
    before = project("@types/web")
    lock = json.loads(before["package-lock.json"])
    lock["packages"]["node_modules/@types/web"]["dependencies"] = {"@types/core": "1.0.0"}
    lock["packages"]["node_modules/@types/core"] = {"version": "1.0.0"}
    before["package-lock.json"] = json.dumps(lock)
    assert findings(before, {"src/a.ts": line + "\n"}) == expected
