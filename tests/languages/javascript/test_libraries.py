"""Node's built-in modules and installed packages."""

import json

from tests.support import brief, findings, report_on, table

IMPORT, CALL, NAME = "broken-import", "broken-call", "undefined-name"
INVENTS = 'import { slurp } from "fs";\nslurp();\n'


@table(
    {
        "an imported name": ("a.mjs", 'import { readFile } from "node:fs";', "readFile"),
        "a type": ("a.ts", 'import type { PathLike } from "fs";', "PathLike"),
        "a member of the default": ("a.ts", 'import os from "os"; os.EOL;', "EOL"),
        "a required module": ("a.js", 'const p = require("path"); p.join("a");', "join"),
        "a module within": ("a.js", 'require("fs").promises.glob("a");', "glob"),
        "a name of an old release": ("a.js", 'require("util").isBuffer(1);', "isBuffer"),
        "a name of one platform": ("a.js", 'require("fs").lchmodSync("a");', "lchmodSync"),
        "a module that needs its prefix": ("a.mjs", 'import { mock } from "node:test";', "mock"),
    }
)
def test_a_built_in_module_has_only_its_own_names(path, code, name):
    assert findings({}, {path: code}) == []
    assert findings({}, {path: code.replace(name, f"{name}x")}) == [f"{IMPORT} {path}:1"]


@table(
    {
        "an older Node": ({"package.json": '{"engines": {"node": ">=18"}}'}, [IMPORT]),
        "a newer Node": ({"package.json": '{"engines": {"node": ">=98"}}'}, [f"{IMPORT}?"]),
        "a newer Node in .nvmrc": ({".nvmrc": "v98.1\n"}, [f"{IMPORT}?"]),
        "Bun": ({"bunfig.toml": ""}, [f"{IMPORT}?"]),
        "a polyfill": ({"package.json": '{"dependencies": {"fs": "npm:memfs@4"}}'}, []),
        "an alias": ({"vite.config.js": 'export default { alias: { fs: "memfs" } };'}, []),
        "a mock": ({"__mocks__/fs.js": "exports.slurp = () => {};"}, []),
        "an augmentation": ({"a.d.ts": 'declare module "fs" { function slurp(): void }'}, []),
        "an assignment": ({"b.js": 'require("fs").slurp = () => {};'}, []),
    }
)
def test_what_may_change_a_built_in_module(tree, expected):
    assert findings(tree, {"a.mjs": INVENTS}) == [f"{rule} a.mjs:1" for rule in expected]


def test_the_help_names_the_nearest_built_in():
    (found,) = report_on({}, {"a.mjs": 'import { readfile } from "fs";'}).findings
    assert "Node.js" in found.help
    assert "`readFile`" in found.help


def package(name, files, version="2.1.0", **manifest):
    files = {"package.json": json.dumps({"name": name, "version": version, **manifest}), **files}
    return {f"node_modules/{name}/{path}": text for path, text in files.items()}


def app(wanted="^2.0.0"):
    declared = {"dependencies": {"soil": wanted, "@types/soil": "*"}}
    return {".gitignore": "node_modules\n", "package.json": json.dumps(declared)}


TYPES = """export declare function lime(ph: number): number;
export declare class Bed { dig(): void }
"""
CODE = "export function lime(ph) {}\nexport class Bed { dig() {} }\n"
SOIL = package("soil", {"index.d.ts": TYPES, "index.js": CODE})
NAMESPACE = "export = soil; declare function soil(): void; declare namespace soil { const lime: 1 }"
TAKES = 'import { lime } from "soil";'
PEAT = 'import { peat } from "soil";'
ADDS_PEAT = 'import "soil"; declare module "soil" { const peat: 1 }'


@table(
    {
        "declarations": (SOIL, "a.ts", TAKES, "lime"),
        "the whole as a default": (SOIL, "a.ts", 'import s from "soil"; s.lime(1);', "lime"),
        "an augmentation of something else": (SOIL | {"s.d.ts": ADDS_PEAT}, "a.ts", TAKES, "lime"),
        "plain JavaScript": (SOIL, "a.mjs", TAKES, "lime"),
        "code alone": (package("soil", {"index.js": CODE}), "a.mjs", TAKES, "lime"),
        "CommonJS": (
            package("soil", {"index.js": "exports.lime = () => {};"}),
            "a.cjs",
            'require("soil").lime();',
            "lime",
        ),
        "a barrel behind exports": (
            package(
                "soil",
                {"m/a.d.mts": 'export * from "./b.mjs";', "m/b.d.mts": TYPES},
                exports={"./*": {"import": "./m/*.mjs"}},
            ),
            "a.ts",
            'import { lime } from "soil/a";',
            "lime",
        ),
        "typesVersions": (
            package("soil", {"t/index.d.ts": TYPES}, typesVersions={">=4": {"*": ["t/*"]}}),
            "a.ts",
            TAKES,
            "lime",
        ),
        "a namespace in @types": (
            package("@types/soil", {"index.d.ts": NAMESPACE}),
            "a.ts",
            'import soil from "soil"; soil.lime;',
            "lime",
        ),
    }
)
def test_an_installed_package_has_only_its_own_names(installed, path, code, name, empty):
    empty.commit(app() | installed)
    empty.stage({path: f"{code}\n", f"x/{path}": code.replace(name, f"{name}x")})
    assert empty.findings() == [f"{IMPORT} x/{path}:1"]


def test_calls_and_members_are_judged(empty):
    empty.commit(app() | SOIL)
    uses = "lime(1);\nnew Bed().dig();\nlime();\nnew Bed().hoe();\n"
    empty.stage({"a.ts": f'import {{ lime, Bed }} from "soil";\n{uses}'})
    found = empty.report()["findings"]
    assert brief(found) == [f"{CALL} a.ts:4", f"{NAME} a.ts:5"]
    assert all("soil 2.1.0" in finding["help"] for finding in found)


def npm_lock(version):
    places = {"node_modules/soil": {"version": version}}
    return {"package-lock.json": json.dumps({"lockfileVersion": 3, "packages": places})}


def pnpm_lock(version):
    return {"pnpm-lock.yaml": f"lockfileVersion: '9.0'\npackages:\n  soil@{version}:\n    a: b\n"}


def yarn_lock(version):
    return {"yarn.lock": f'# yarn lockfile v1\n\nsoil@^2.0.0:\n  version "{version}"\n'}


@table({lock.__name__: (lock,) for lock in (npm_lock, pnpm_lock, yarn_lock)})
def test_a_copy_that_is_behind_the_lock_file_proves_nothing(lock, empty):
    for version, expected in (("2.4.0", []), ("2.1.0", [f"{IMPORT} a.ts:1"])):
        empty.commit(app() | SOIL | lock(version) | {"a.ts": ""})
        empty.stage({"a.ts": PEAT})
        assert empty.findings() == expected


@table(
    {
        "another version": (app("^3.0.0"), "a.ts"),
        "a patch": ({"patches/soil+2.1.0.patch": ""}, "a.ts"),
        "the project's augmentation": ({"soil.d.ts": ADDS_PEAT}, "a.ts"),
        "a plugin's augmentation": (
            package("mulch", {"index.d.ts": ADDS_PEAT}, peerDependencies={"soil": "2"}),
            "a.ts",
        ),
        "an alias": ({"vite.config.js": 'export default { alias: { soil: "./b" } };'}, "a.ts"),
        "a generated client": (
            package("soil", {"index.d.ts": 'export * from ".soil/client";'}),
            "a.ts",
        ),
        "another condition": (
            package(
                "soil",
                {"web.d.ts": "export const peat: 1;"},
                exports={"node": "./index.js", "browser": "./web.js"},
            ),
            "a.ts",
        ),
        "code that has more": (package("soil", {"index.js": "export const peat = 1;"}), "a.mjs"),
        "exports that are built as it runs": (
            package("soil", {"index.js": 'for (const n of ["peat"]) exports[n] = 1;'}),
            "a.mjs",
        ),
    }
)
def test_a_name_may_come_from_elsewhere(more, path, empty):
    empty.commit(app() | SOIL | more)
    empty.stage({path: PEAT})
    assert empty.findings() == []


@table(
    {
        "pnpm's store": ("node_modules/.pnpm/soil@2.1.0/", [f"{IMPORT} a.ts:1"]),
        "a checkout elsewhere": ("../checkout/", []),
    }
)
def test_a_link_leads_to_a_package_only_inside_node_modules(place, expected, empty):
    folder = "node_modules/soil" if place.startswith("node_modules") else "soil"
    empty.commit(app() | {place + folder + p.partition("/soil")[2]: t for p, t in SOIL.items()})
    (empty.path / "node_modules").mkdir(exist_ok=True)
    (empty.path / "node_modules/soil").symlink_to(empty.path / place / folder)
    empty.stage({"a.ts": PEAT})
    assert empty.findings() == expected


def test_an_upgrade_answers_for_a_name_that_vanished(empty):
    empty.commit(app("^1.0.0") | SOIL | {"a.ts": PEAT, "b.ts": TAKES})
    empty.stage(app("^2.0.0"))
    assert empty.findings() == [f"{IMPORT} a.ts:1"]


@table({"its own": ("hoe", [f"{NAME} b.ts:2"]), "an override": ("dig", [])})
def test_a_class_with_a_library_base_loses_a_method(method, expected, empty):
    plot = 'import { Bed } from "soil";\nexport class Plot extends Bed {\n%s}\n'
    user = f'import {{ Plot }} from "./a";\nnew Plot().{method}();\n'
    empty.commit(app() | SOIL | {"a.ts": plot % f"  {method}() {{}}\n", "b.ts": user})
    empty.stage({"a.ts": plot % ""})
    assert empty.findings() == expected
