"""Which file a specifier means. Where tsc has a say, it must agree with the table."""

import json
import subprocess

from editgate.index.resolution import UNKNOWN
from editgate.index.symbols import Import
from editgate.languages.javascript.imports import ModuleResolver
from editgate.model.tree import Entry, Overlay, Tree
from tests.support import Repo, findings, need, need_file, table


def config(*, options=None, **keys):
    return json.dumps({"compilerOptions": options or {}, **keys})


def found(files, importer, specifier, style=""):
    """A path, or `missing`, `external` or `unknown`."""
    tree = Overlay(Tree(), {path: Entry(text.encode()) for path, text in files.items()})
    target = ModuleResolver(tree).find(Import(specifier, style), importer)
    return target if isinstance(target, str) else type(target).__name__.lower()


def empty(*paths):
    return dict.fromkeys(paths, "")


ALIAS = {"paths": {"@/*": ["./src/*"]}}
AS_TSC_DOES = {
    "a file before a folder": (empty("a.ts", "a/index.ts"), "u.ts", "./a", "a.ts"),
    "a slash means the folder": (empty("a.ts", "a/index.ts"), "u.ts", "./a/", "a/index.ts"),
    "so does a dot": (empty("a.ts", "a/index.ts"), "a/u.ts", ".", "a/index.ts"),
    "js stands for ts": (empty("a.ts", "a.js"), "u.ts", "./a.js", "a.ts"),
    "mjs stands for mts": (empty("a.mts", "a.ts"), "u.ts", "./a.mjs", "a.mts"),
    "a dot in the name": (empty("a.service.ts", "a.ts"), "u.ts", "./a.service", "a.service.ts"),
    "a folder's package": (
        {"a/package.json": '{"main": "b.js"}', **empty("a/b.ts", "a/index.ts")},
        "u.ts",
        "./a",
        "a/b.ts",
    ),
    "paths": ({"tsconfig.json": config(options=ALIAS), "src/a.ts": ""}, "u.ts", "@/a", "src/a.ts"),
    "the longest prefix": (
        {
            "tsconfig.json": config(options={"paths": {"@/*": ["./x/*"], "@/b/*": ["./y/*"]}}),
            **empty("x/b/a.ts", "y/a.ts"),
        },
        "u.ts",
        "@/b/a",
        "y/a.ts",
    ),
    "paths start where they are written": (
        {
            "base.json": config(options=ALIAS),
            "p/tsconfig.json": config(extends="../base"),
            **empty("src/a.ts", "p/src/a.ts"),
        },
        "p/u.ts",
        "@/a",
        "src/a.ts",
    ),
    "configDir is the heir's folder": (
        {
            "base.json": config(options={"paths": {"@/*": ["${configDir}/src/*"]}}),
            "p/tsconfig.json": config(extends="../base.json"),
            **empty("src/a.ts", "p/src/a.ts"),
        },
        "p/u.ts",
        "@/a",
        "p/src/a.ts",
    ),
    "an inherited baseUrl": (
        {
            "base.json": config(options={"baseUrl": "."}),
            "p/tsconfig.json": config(options=ALIAS, extends="../base.json"),
            **empty("src/a.ts", "p/src/a.ts"),
        },
        "p/u.ts",
        "@/a",
        "src/a.ts",
    ),
    "the last parent wins": (
        {
            "x.json": config(options={"baseUrl": "x"}),
            "y.json": config(options={"baseUrl": "y"}),
            "tsconfig.json": config(extends=["./x.json", "./y.json"]),
            **empty("x/a.ts", "y/a.ts"),
        },
        "u.ts",
        "a",
        "y/a.ts",
    ),
    "moduleSuffixes": (
        {
            "tsconfig.json": config(options={"moduleSuffixes": [".ios", ""]}),
            **empty("a.ts", "a.ios.ts"),
        },
        "u.ts",
        "./a",
        "a.ios.ts",
    ),
    "rootDirs": (
        {"tsconfig.json": config(options={"rootDirs": ["x", "y"]}), "y/v/a.ts": ""},
        "x/v/u.ts",
        "./a",
        "y/v/a.ts",
    ),
    "imports": (
        {
            "package.json": '{"imports": {"#x/*": {"import": "./x/*.js", "require": "./y/*.js"}}}',
            **empty("x/a.ts", "y/a.ts"),
        },
        "u.ts",
        "#x/a",
        "x/a.ts",
    ),
    "a package's own name": (
        {"package.json": '{"name": "k", "exports": {"./a": "./x/b.js"}}', "x/b.ts": ""},
        "u.ts",
        "k/a",
        "x/b.ts",
    ),
    "no index at the root": ({}, "a/u.ts", "..", "missing"),
    "no such file": (empty("a.test.ts"), "u.ts", "./a", "missing"),
    "no such file behind an alias": (
        {"tsconfig.json": config(options=ALIAS)},
        "u.ts",
        "@/a",
        "missing",
    ),
}
ASK_TSC = """
const [library, importer, specifier] = process.argv.slice(1);
const ts = require(library), path = require("path"), file = path.resolve(importer);
const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists);
const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
const options = config ? ts.getParsedCommandLineOfConfigFile(config, {}, host).options : {};
options.module = ts.ModuleKind.ESNext;
options.moduleResolution = ts.ModuleResolutionKind.Bundler;
const found = ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule;
console.log(found ? path.relative(".", found.resolvedFileName) : "missing");
"""


@table(AS_TSC_DOES)
def test_as_tsc_does(files, importer, specifier, expected):
    assert found(files, importer, specifier) == expected


@table(AS_TSC_DOES)
def test_tsc_agrees(files, importer, specifier, expected, tmp_path):
    Repo(tmp_path).write({**files, importer: ""})
    library = need_file("npm/node_modules/typescript")
    command = [need("node"), "-e", ASK_TSC, library, importer, specifier]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == expected


def workspace(manifest, *paths, root='{"workspaces": ["libs/*"]}'):
    package = json.dumps({"name": "k", "version": "2.0.0", **manifest})
    return {
        "package.json": root,
        "libs/k/package.json": package,
        **empty(*(f"libs/k/{p}" for p in paths)),
    }


def wanting(specifier, **fields):
    root = {"workspaces": ["libs/*"], "dependencies": {"k": specifier}} | fields
    return workspace({}, "index.js", root=json.dumps(root))


@table(
    {
        "a bundler's query": (empty("a.ts"), "u.ts", "./b?raw", "unknown"),
        "outside the tree": ({}, "u.ts", "../a", "unknown"),
        "a server's root": ({}, "u.js", "/a.js", "unknown"),
        "nothing": ({}, "u.js", "", "unknown"),
        "an entry outside the tree": (
            {"a/package.json": '{"main": "../../b.js"}'},
            "u.js",
            "./a",
            "unknown",
        ),
        "a bundler supplies mjs": (empty("a.mjs"), "u.js", "./a", "a.mjs"),
        "a stylesheet has no variants": (empty("a.css.map"), "u.js", "./a.css", "missing"),
        "one of two projects may build it": (
            {
                "tsconfig.json": config(options=ALIAS),
                "jsconfig.json": config(options={"paths": {"@/*": ["./dist/*"]}}),
            },
            "u.ts",
            "@/a",
            "unknown",
        ),
        "listed among the files": (
            {
                "tsconfig.json": config(options=ALIAS, files=["p/u.ts"]),
                "p/tsconfig.json": config(files=[]),
                "src/a.ts": "",
            },
            "p/u.ts",
            "@/a",
            "src/a.ts",
        ),
        "a build's folder": ({}, "u.ts", "./dist/a", "unknown"),
        "ignored": ({".gitignore": "a.ts\n"}, "u.ts", "./a", "unknown"),
        "another language's source": (empty("a.coffee"), "u.js", "./a", "unknown"),
        "one for each platform": (empty("a.js", "a.web.js"), "u.js", "./a", "unknown"),
        "an image in several sizes": (empty("a@2x.png"), "u.js", "./a.png", "unknown"),
        "a browser table": (
            {"package.json": '{"browser": {"./a.js": false}}'},
            "u.js",
            "./a",
            "unknown",
        ),
        "another file's entry": (
            {"package.json": '{"browser": {"./b.js": false}}'},
            "u.js",
            "./a",
            "missing",
        ),
        "values and types apart": (empty("a.js", "a.d.ts"), "u.ts", "./a", "unknown"),
        "JavaScript takes the values": (empty("a.js", "a.d.ts"), "u.js", "./a", "a.js"),
        "an alias that may be a package": (
            {"tsconfig.json": config(options={"paths": {"*": ["./x/*"]}})},
            "u.ts",
            "a",
            "external",
        ),
        "baseUrl does not hide a package from Node": (
            {"jsconfig.json": config(options={"baseUrl": "."}), "config.js": ""},
            "u.js",
            "config",
            "external",
        ),
        "a config that extends itself": (
            {"tsconfig.json": config(options=ALIAS, extends="./tsconfig"), "src/a.ts": ""},
            "u.ts",
            "@/a",
            "src/a.ts",
        ),
        "a config of the wrong shape": (
            {"tsconfig.json": '{"compilerOptions": {"paths": 1}, "references": [1]}'},
            "u.ts",
            "@/a",
            "external",
        ),
        "each reference has its own paths": (
            {
                "tsconfig.json": config(
                    files=[], references=[{"path": "./x.json"}, {"path": "./y.json"}]
                ),
                "x.json": config(options={"paths": {"@/*": ["./x/*"]}}, include=["x"]),
                "y.json": config(options={"paths": {"@/*": ["./y/*"]}}, include=["y/**/*.ts"]),
                **empty("x/a.ts", "y/a.ts"),
            },
            "y/u.ts",
            "@/a",
            "y/a.ts",
        ),
        "a parent in the workspace": (
            {
                **workspace({}),
                "libs/k/base.json": config(options=ALIAS),
                "libs/k/src/a.ts": "",
                "tsconfig.json": config(extends="k/base.json"),
            },
            "u.ts",
            "@/a",
            "libs/k/src/a.ts",
        ),
        "the source of what is built": (
            workspace({"main": "dist/a.js"}, "src/a.ts"),
            "u.ts",
            "k",
            "libs/k/src/a.ts",
        ),
        "conditions that differ": (
            workspace({"exports": {"browser": "./a.js", "default": "./b.js"}}, "a.js", "b.js"),
            "u.js",
            "k",
            "unknown",
        ),
        "only the types are in the tree": (
            workspace({"main": "out/a.js", "types": "a.d.ts"}, "a.d.ts"),
            "u.js",
            "k",
            "unknown",
        ),
        "a published version is wanted": (
            workspace(
                {}, "index.js", root='{"workspaces": ["libs/*"], "dependencies": {"k": "^1.0.0"}}'
            ),
            "u.js",
            "k",
            "external",
        ),
        "a copy in another folder is wanted": (wanting("file:vendor/k"), "u.js", "k", "external"),
        "the member by its folder": (wanting("link:./libs/k/"), "u.js", "k", "libs/k/index.js"),
        "Yarn is told not to link ranges": (
            wanting("*") | {".yarnrc.yml": "enableTransparentWorkspaces: false\n"},
            "u.js",
            "k",
            "external",
        ),
        "pnpm 8 links a range": (
            wanting("2", packageManager="pnpm@8.15.0"),
            "u.js",
            "k",
            "libs/k/index.js",
        ),
        "an exclusion is not understood": (
            wanting("*", workspaces=["libs/*", "!libs/@(j|k)"]),
            "u.js",
            "k",
            "external",
        ),
        "braces without end": (wanting("*", workspaces=["{a,b}" * 99]), "u.js", "k", "external"),
        "the longer of two keys with one start": (
            workspace({"exports": {"./*": "./b/*.js", "./*.js": "./*.js"}}, "a.js"),
            "u.js",
            "k/a.js",
            "libs/k/a.js",
        ),
        "pnpm at any depth": (
            {
                **workspace({}, "index.js", root="{}"),
                "pnpm-workspace.yaml": "packages:\n  - '**'\n",
            },
            "u.js",
            "k",
            "libs/k/index.js",
        ),
        "left out by pnpm": (
            {
                **workspace({}, "index.js", root="{}"),
                "pnpm-workspace.yaml": "packages: ['**', '!libs/k']\n",
            },
            "u.js",
            "k",
            "external",
        ),
        "a framework's own alias": (
            {
                "package.json": '{"devDependencies": {"@sveltejs/kit": "2"}}',
                "tsconfig.json": config(extends="./.svelte-kit/tsconfig.json"),
                "src/lib/a.ts": "",
            },
            "src/u.ts",
            "$lib/a",
            "src/lib/a.ts",
        ),
        "a private name for a package": (
            {"package.json": '{"imports": {"#a": "lodash"}}'},
            "u.js",
            "#a",
            "unknown",
        ),
    }
)
def test_beyond_tsc(files, importer, specifier, expected):
    assert found(files, importer, specifier) == expected


def test_what_lies_behind_a_link_or_in_a_submodule_is_unknown():
    tree = Overlay(Tree(), {"a": Entry(b"x", "link"), "b": Entry(b"", "submodule")})
    assert {ModuleResolver(tree).find(Import(name), "u.js") for name in ("./a/m", "./b/m")} == {
        UNKNOWN
    }


def test_require_takes_its_own_condition():
    files = workspace({"exports": {"import": "./a.mjs", "require": "./a.cjs"}}, "a.mjs", "a.cjs")
    assert found(files, "u.js", "k", "require") == "libs/k/a.cjs"


def test_a_project_governs_a_file_only_if_it_is_referred_to():
    def project(target):
        return json.dumps({"include": ["../app"], "compilerOptions": {"paths": {"@/a": [target]}}})

    files = {
        "app/tsconfig.json": '{"files": [], "references": [{"path": "../middle"}]}',
        "middle/tsconfig.json": '{"files": [], "references": [{"path": "../last"}]}',
        "last/tsconfig.json": project("./a.ts"),
        "last/a.ts": "export const a = 1;\n",
        "another/tsconfig.json": project("./a.ts"),
        "another/a.ts": "export const b = 1;\n",
    }
    after = {
        "another/first.ts": "import { b } from './a';\n",
        "app/use.ts": "import { a } from '@/a';\nimport { b } from '@/a';\n",
    }
    assert findings(files, after) == ["broken-import app/use.ts:2"]
