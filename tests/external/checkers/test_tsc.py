import json
import os
from pathlib import Path

import pytest

from editgate.external.checkers.tsc.reach import projects
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Entry, Overlay, Tree
from editgate.system.places import cache_folder
from tests.support import brief, need, need_file, table


def config(top=None, **options):
    usual = {"strict": True, "module": "preserve", "lib": ["es5"], "skipLibCheck": True}
    return json.dumps({"compilerOptions": usual | options, **(top or {})})


def manifest(name, *needs, **fields):
    return json.dumps({"name": name, "dependencies": dict.fromkeys(needs, "*"), **fields})


def use(specifier):
    return f'import {{ days }} from "{specifier}";\nexport const due: number = days();\n'


DAYS = "export const days = () => 14;\n"
TEXT = 'export const days = () => "14";\n'
BASE = {".gitignore": "node_modules\ndist\ngenerated\nenv.d.ts\n", "tsconfig.json": config()}
PLAIN = {**BASE, "m.ts": DAYS, "a.ts": use("./m")}
INSTALLED = {"node_modules/pad/index.d.ts": "export function days(): string;\n"}
WORKSPACE = {
    ".gitignore": "node_modules\ndist\n",
    "package.json": manifest("top", workspaces=["lib", "app"]),
    "lib/package.json": manifest("@s/lib", types="m.ts"),
    "lib/tsconfig.json": config(),
    "lib/m.ts": DAYS,
    "app/package.json": manifest("app", "@s/lib"),
    "app/tsconfig.json": config(),
    "app/a.ts": use("@s/lib"),
}
REFERENCES = {
    ".gitignore": "node_modules\ndist\n",
    "lib/tsconfig.json": config(composite=True, outDir="dist"),
    "lib/m.ts": DAYS,
    "app/tsconfig.json": config({"references": [{"path": "../lib"}]}),
    "app/a.ts": use("../lib/m"),
}
FRESH = {**PLAIN, "tsconfig.json": config({"include": ["env.d.ts", "*.ts"]})}
NEXT = {
    **PLAIN,
    ".gitignore": "node_modules\nnext-env.d.ts\n",
    "package.json": manifest("top", "next", "@prisma/client"),
    "tsconfig.json": config({"include": ["next-env.d.ts", "*.ts"]}),
    "node_modules/next/index.d.ts": "interface Math { build: number }\n",
    "node_modules/next/image-types/global.d.ts": 'declare module "*.png";\n',
    "node_modules/@prisma/client/index.d.ts": 'export * from ".prisma/client/default";\n',
}
NARROW = {**PLAIN, "tsconfig.json": config({"include": ["a.ts"]})}
PADDED = {**PLAIN, **INSTALLED, "package.json": manifest("top", "pad")}
UPGRADE = {"package.json": manifest("top", "pad").replace("*", "2")}
MUTE = "// @ts-nocheck\n"
VITE = {
    **BASE,
    **INSTALLED,
    "tsconfig.json": '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
    "tsconfig.app.json": config(
        {"include": ["src"]}, noEmit=True, tsBuildInfoFile="node_modules/.tmp/app.tsbuildinfo"
    ),
    "node_modules/.tmp/kept": "",
    "src/m.ts": DAYS,
    "src/a.ts": use("./m"),
}


@pytest.fixture(params=["5", "6", "7"])
def any_tsc(request, monkeypatch):
    if request.param != "5":
        folder = need_file(f"tsc-{request.param}/node_modules/.bin")
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def on_disk(repo):
    files = (path for path in repo.path.rglob("*") if ".git" not in path.parts)
    return {path: path.lstat().st_mtime_ns for path in files}


def outcome(repo, *flags, **options):
    """tsc's findings, and then why any project was not checked."""
    need("tsc")
    files = on_disk(repo)
    report = repo.report("--types", *flags, **options)
    assert on_disk(repo) == files
    reasons = (f["reason"] for f in report["files"] if f["status"] == "unverified")
    return [
        *(found for found in brief(report["findings"]) if found.startswith("tsc/")),
        *(r.removeprefix("types were not checked: tsc ").partition(" (")[0] for r in reasons),
    ]


@table(
    {
        "a sound change": (PLAIN, {"m.ts": DAYS.replace("14", "21")}, []),
        "an untouched file": (PLAIN, {"m.ts": TEXT}, ["tsc/TS2322 a.ts:2"]),
        "a solution": (VITE, {"src/m.ts": TEXT}, ["tsc/TS2322 src/a.ts:2"]),
        "an unbuilt reference": (REFERENCES, {"lib/m.ts": TEXT}, ["tsc/TS2322 app/a.ts:2"]),
        "what follows from a generated file only warns": (
            {**BASE, "m.ts": DAYS, "a.ts": ""},
            {
                "m.ts": 'export { rows } from "./generated/client";\n',
                "a.ts": 'import { rows } from "./m";\nrows.map((row) => row);\n',
            },
            ["tsc/TS7006? a.ts:2", "tsc/TS2307? m.ts:1"],
        ),
        "an old syntax error hides types": (
            {**PLAIN, "old.ts": "let = = 1;\n"},
            {"m.ts": TEXT},
            ["stopped early, at old.ts:1"],
        ),
        "a trace is not written": (
            {**PLAIN, "tsconfig.json": config(generateTrace="/dev/null/trace")},
            {"m.ts": TEXT},
            ["tsc/TS2322 a.ts:2"],
        ),
    }
)
def test_each_version(before, after, expected, empty, any_tsc):
    empty.commit(before)
    empty.stage(after)
    assert outcome(empty) == expected


@table(
    {
        "a declared package that is not installed": (
            {**PLAIN, **INSTALLED, "package.json": manifest("top", "pad", "new")},
            {"a.ts": use("new")},
            ["tsc/TS2307? a.ts:1"],
        ),
        "declared typings that are not installed": (
            {**PLAIN, **INSTALLED, "package.json": manifest("top", "pad", "@types/jest")},
            {"b.ts": "expect(1);\n"},
            ["tsc/TS2304? b.ts:1"],
        ),
        "ignored declarations are taken from the disk": (
            {**PLAIN, "env.d.ts": "interface Math { build: number }\n"},
            {"b.ts": "export const build = Math.build;\n"},
            [],
        ),
        "ignored declarations that were never generated": (
            {**PLAIN, "tsconfig.json": config({"include": ["env.d.ts", "*.ts"]})},
            {"b.ts": "export const build = Math.build;\n"},
            ["tsc/TS2339? b.ts:1"],
        ),
        "they excuse no plain mismatch": (FRESH, {"m.ts": TEXT}, ["tsc/TS2322 a.ts:2"]),
        "but a mismatch with a type that they may extend": (
            FRESH,
            {"b.ts": "export const m: { build: number } = Math;\n"},
            ["tsc/TS2741? b.ts:1"],
        ),
        "Next.js needs no generated file": (
            NEXT,
            {"b.ts": 'import a from "./a.png";\nMath.build;\nMath.built;\n'},
            ["tsc/TS2551 b.ts:3"],
        ),
        "an ungenerated client excuses no plain mismatch": (
            {**PLAIN, "a.ts": use("./m") + 'import { rows } from "./generated/client";\n'},
            {"m.ts": TEXT},
            ["tsc/TS2322 a.ts:2"],
        ),
        "but a union that its guard would narrow": (
            {**PLAIN, "g.ts": 'export { isCount } from "./generated/client";\n'},
            {
                "b.ts": 'import { isCount } from "./g";\n'
                "export const f = (n: string | number) => isCount(n) && Math.abs(n);\n"
            },
            ["tsc/TS2345? b.ts:2"],
        ),
        "an ungenerated Prisma client excuses only what `any` can cause": (
            NEXT,
            {
                "b.ts": 'import { db } from "@prisma/client";\n'
                "declare function each(f: (n?: number) => void, o?: { at: Date }): void;\n"
                "each((n: number) => {});\n"
                "each(() => {}, { at: db, by: 1 });\n"
                "Math.abs({ row: db as unknown });\n"
                "declare function first<T extends { id: string }>(rows: T[]): T;\n"
                "first(db).title;\n"
                "Object.keys(db).map((key: unknown) => Math.abs(key));\n"
            },
            [
                "tsc/TS2305? b.ts:1",
                "tsc/TS2345 b.ts:3",
                "tsc/TS2353 b.ts:4",
                "tsc/TS2345 b.ts:5",
                "tsc/TS2339? b.ts:7",
                "tsc/TS2345? b.ts:8",
            ],
        ),
        "a component": (PLAIN, {"A.vue": "<template />\n", "b.ts": use("./A.vue")}, []),
        "blind spot: a file outside the project": (
            NARROW,
            {"b.ts": DAYS},
            ["does not read this file, which no tsconfig.json includes"],
        ),
        "blind spot: not if it is imported": (NARROW, {"m.ts": DAYS.replace("14", "21")}, []),
        "blind spot: a component that calls": (
            {**PLAIN, "A.vue": f'<script lang="ts">\n{use("./m")}</script>\n', "B.vue": ""},
            {"m.ts": DAYS.replace("14", "21")},
            ["cannot read this component, which may import a changed file"],
        ),
        "blind spot: a new comment that mutes": (
            PLAIN,
            {"m.ts": TEXT, "a.ts": MUTE + use("./m")},
            ["tsc/TS2322 a.ts:3"],
        ),
        "blind spot: it may mute old errors": (
            {**PLAIN, "m.ts": TEXT},
            {"a.ts": MUTE + use("./m")},
            [],
        ),
        "blind spot: an old comment counts": (
            {**PLAIN, "a.ts": MUTE + use("./m")},
            {"m.ts": TEXT},
            [],
        ),
        "blind spot: an upgrade with errors": (
            {**PADDED, "a.ts": use("pad")},
            UPGRADE,
            [
                "has only one version of the packages,"
                " so the upgrade may have caused errors that look old"
            ],
        ),
        "blind spot: a clean upgrade": (PADDED, UPGRADE, []),
        "a workspace package that a bundler builds": (
            {**WORKSPACE, "lib/package.json": manifest("@s/lib", types="dist/m.d.ts")},
            {"app/b.ts": use("@s/lib")},
            ["tsc/TS2307? app/b.ts:1"],
        ),
        "a workspace package that tsc builds": (
            {
                **WORKSPACE,
                "lib/package.json": manifest("@s/lib", types="dist/m.d.ts"),
                "lib/tsconfig.json": config(declaration=True, outDir="dist"),
            },
            {"lib/m.ts": TEXT},
            ["tsc/TS2322 app/a.ts:2"],
        ),
        "an undeclared package": (PLAIN, {"a.ts": use("new")}, ["tsc/TS2307 a.ts:1"]),
        "an installed package": (
            {**PLAIN, **INSTALLED},
            {"a.ts": use("pad")},
            ["tsc/TS2322 a.ts:2"],
        ),
        "an old error of grammar hides nothing": (
            {**PLAIN, "old.ts": "break;\n"},
            {"m.ts": DAYS.replace("14", "21")},
            [],
        ),
        "checked JavaScript": (
            {"jsconfig.json": config(checkJs=True), "a.js": "Math.abs(1);\n"},
            {"a.js": 'Math.abs("1");\n'},
            ["tsc/TS2345 a.js:1"],
        ),
        "a newly broken configuration": (
            PLAIN,
            {"tsconfig.json": config(target="es1")},
            ["tsc/TS6046 tsconfig.json:1"],
        ),
        "no packages": (
            {**PLAIN, "package.json": manifest("top", "pad"), "b.ts": use("pad")},
            {"m.ts": TEXT},
            ["needs the project's packages, which are not installed"],
        ),
        "no configuration": (
            {"m.ts": DAYS},
            {"m.ts": TEXT},
            ["found no tsconfig.json for the changed TypeScript files"],
        ),
    }
)
def test_verdicts(before, after, expected, empty):
    empty.commit(before)
    empty.stage(after)
    assert outcome(empty) == expected


@table(
    {
        "a lost export": ({"m.ts": "export {};\n"}, True),
        "an absent component": ({"b.ts": use("./A.vue")}, True),
        "a route's type": (
            {"b.ts": "export let p: PageProps; // editgate: ignore[undefined-name]\n"},
            False,
        ),
    }
)
def test_faults_that_a_rule_may_report_first(after, blocks, empty):
    need("tsc")
    empty.commit(NEXT)
    empty.stage(after)
    assert any(f["severity"] == "error" for f in empty.report("--types")["findings"]) == blocks


def test_a_warning_names_the_command_that_generates(empty):
    need("tsc")
    empty.commit(NEXT)
    empty.stage({"b.ts": 'import { Role } from "@prisma/client";\n'})
    (finding,) = empty.report("--types")["findings"]
    assert finding["severity"] == "warning"
    assert "`prisma generate`" in finding["help"]
    last = empty.editgate("check", "--types").out.splitlines()[-1]
    assert "1 new type error only warned: run `prisma generate`, then check again." in last


@pytest.mark.parametrize("folder", ["node_modules", "app/node_modules"])
def test_a_workspace_package_is_the_staged_one(empty, folder):
    empty.commit(WORKSPACE | {"app/package.json": manifest("app")})
    (empty.path / folder / "@s").mkdir(parents=True)
    (empty.path / folder / "@s/lib").symlink_to(empty.path / "lib")
    empty.stage({"lib/m.ts": TEXT})
    empty.write({"lib/m.ts": DAYS})
    assert outcome(empty) == ["tsc/TS2322 app/a.ts:2"]


def test_a_reference_is_not_built_through_a_link(empty):
    into_package = config(composite=True, outDir="../node_modules/pad")
    empty.commit({**REFERENCES, **INSTALLED, "lib/tsconfig.json": into_package})
    empty.stage({"app/b.ts": DAYS})
    assert outcome(empty) == ["would write outside its private folder to build lib/tsconfig.json"]


def test_a_result_is_not_reused_after_an_upgrade(empty):
    empty.commit({**PLAIN, "node_modules/pad/index.d.ts": DAYS, "a.ts": use("pad")})
    empty.stage({"b.ts": "export const text: string = 1;\n"})
    assert outcome(empty) == ["tsc/TS2322 b.ts:1"]
    empty.write({**INSTALLED, "node_modules/pad/package.json": "{}"})
    assert outcome(empty) == ["tsc/TS2322 b.ts:1"]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_kept_record_changes_no_verdict(empty, is_damaged):
    hasty = config(assumeChangesOnlyAffectDirectDependencies=True)
    chain = {"n.ts": 'export * from "./m";\n', "o.ts": 'export * from "./n";\n', "a.ts": use("./o")}
    empty.commit({**PLAIN, **chain, "tsconfig.json": hasty})
    empty.stage({"m.ts": TEXT})
    assert outcome(empty) == ["tsc/TS2322 a.ts:2"]
    empty.stage({"b.ts": DAYS})
    assert outcome(empty) == ["tsc/TS2322 a.ts:2"]
    (record,) = Path(cache_folder()).rglob("*.tsbuildinfo")
    if is_damaged:
        record.write_text(record.read_text().replace('"code":2322', '"code":2345'))
    empty.stage({"c.ts": DAYS})
    assert outcome(empty) == ["tsc/TS2322 a.ts:2"]


def test_the_nearest_copy_needs_trust_if_git_tracks_it(empty):
    empty.commit(WORKSPACE)
    empty.commit({"app/a.ts": DAYS})
    empty.write({"app/node_modules/.bin/tsc": "#!/bin/sh\necho Version 4.9.5\n"})
    (empty.path / "app/node_modules/.bin/tsc").chmod(0o755)
    empty.git("add", "-f", "app/node_modules")
    assert outcome(empty, "--range", "HEAD^..HEAD") == []
    assert outcome(empty, "--range", "HEAD^..HEAD", "--trust-project") == [
        "is version 4.9.5, and 5 or later is needed"
    ]


MONOREPO = {
    **WORKSPACE,
    "base.json": "{}",
    "far/tsconfig.json": '{"extends": "../base.json"}',
    "far/f.ts": 'import "../loose/l";\nimport "./data.json";\n',
    "far/data.json": "{}",
    "far/other.json": "{}",
    "far/script.js": "",
    "loose/tsconfig.json": "{}",
    "loose/l.ts": "",
}


@table(
    {
        "a document": ("README.md", []),
        "unchecked JavaScript": ("far/script.js", []),
        "JSON that nothing imports": ("far/other.json", []),
        "imported JSON": ("far/data.json", ["far"]),
        "a package that nothing needs": ("app/a.ts", ["app"]),
        "a package and its dependant": ("lib/m.ts", ["app", "lib"]),
        "a manifest": ("lib/package.json", ["app", "lib"]),
        "an extended configuration": ("base.json", ["far"]),
        "a file imported from outside": ("loose/l.ts", ["far", "loose"]),
    }
)
def test_reach(path, expected):
    tree = Overlay(Tree(), {name: Entry(text.encode()) for name, text in MONOREPO.items()})
    source = Source(path, Entry(b""))
    reached = projects(Change(tree, tree, [FileEdit(source, source)]), "tsc")
    assert [project.path for project in reached] == [f"{name}/tsconfig.json" for name in expected]
