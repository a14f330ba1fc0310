"""vue-tsc and svelte-check, with the real programs."""

import json

import pytest

from tests.external.checkers.test_tsc import DAYS, TEXT, config, manifest, on_disk, use
from tests.support import brief, need_file, table

IGNORED = {".gitignore": "node_modules\n.nuxt\n.svelte-kit\n"}
LIB = {"lib": ["es2020", "dom"], "types": []}
SOUND = DAYS.replace("14", "21")


def vue(script, template=""):
    return f'<script setup lang="ts">\n{script}</script>\n<template><p>{template}</p></template>\n'


def svelte(script):
    return f'<script lang="ts">\n{script}</script>\n'


DUE = use("./m").replace("export ", "")
VUE = {
    **IGNORED,
    "package.json": manifest("top", "vue", "vue-tsc"),
    "tsconfig.json": config(**LIB),
    "m.ts": DAYS,
    "A.vue": vue(DUE),
}
NUXT = {
    **VUE,
    "package.json": manifest("top", "vue", "vue-tsc", "nuxt"),
    "tsconfig.json": '{"files": [], "references": [{"path": "./.nuxt/tsconfig.app.json"}]}',
}
PREPARED = {
    **NUXT,
    ".nuxt/tsconfig.app.json": config({"include": ["nuxt.d.ts", "../**/*"]}, **LIB),
    ".nuxt/nuxt.d.ts": 'declare const later: typeof import("../m").days;\n',
}
SVELTE = {
    **IGNORED,
    "package.json": manifest("top", "svelte", "svelte-check"),
    "tsconfig.json": config(**LIB),
    "src/m.ts": DAYS,
    "src/A.svelte": svelte(DUE),
}
KIT = {
    **SVELTE,
    "package.json": manifest("top", "svelte", "svelte-check", "@sveltejs/kit"),
    "tsconfig.json": '{"extends": "./.svelte-kit/tsconfig.json", "compilerOptions": {"strict": true}}',
}
SYNCED = {
    **KIT,
    ".svelte-kit/tsconfig.json": config({"include": ["../src"]}, rootDirs=["..", "./types"], **LIB),
    ".svelte-kit/types/src/$types.d.ts": "export type Data = { count: number };\n",
}
PAGE = {"src/B.svelte": svelte('import type { Data } from "./$types";\nconst d: Data = {};\n')}


@pytest.fixture
def web(empty):
    modules = need_file("web/node_modules").resolve()
    (empty.path / "node_modules").mkdir()
    for package in modules.iterdir():
        (empty.path / "node_modules" / package.name).symlink_to(package)
    return empty


def outcome(repo, *flags):
    files = on_disk(repo)
    report = repo.report("--types", *flags)
    assert on_disk(repo) == files
    helps = " ".join(finding["help"] for finding in report["findings"])
    return [
        *(found for found in brief(report["findings"]) if "/" in found.split()[0]),
        *(command for command in ("nuxt prepare", "svelte-kit sync") if command in helps),
        *(f["reason"] for f in report["files"] if f["status"] == "unverified"),
    ]


@table(
    {
        "vue: a sound change": (VUE, {"m.ts": SOUND}, []),
        "vue: a caller": (VUE, {"m.ts": TEXT}, ["vue-tsc/TS2322 A.vue:3"]),
        "vue: a template": (VUE, {"A.vue": vue(DUE, "{{ due.no }}")}, ["vue-tsc/TS2339 A.vue:5"]),
        "nuxt: absent": (
            NUXT,
            {"m.ts": TEXT, "B.vue": vue("useRoute(); // editgate: ignore[undefined-name]\n")},
            ["vue-tsc/TS2322 A.vue:3", "vue-tsc/TS2304? B.vue:2", "nuxt prepare"],
        ),
        "nuxt: prepared before a composable was added": (
            PREPARED,
            {
                "utils/soon.ts": "export const soon = 1;\n",
                "B.vue": vue("later().no;\n"),
                "C.vue": vue("soon;\n"),
            },
            ["vue-tsc/TS2339 B.vue:2", "vue-tsc/TS2304? C.vue:2", "nuxt prepare"],
        ),
        "svelte: a sound change": (SVELTE, {"src/m.ts": SOUND}, []),
        "kit: absent": (
            KIT,
            {"src/m.ts": TEXT, **PAGE},
            [
                "svelte-check/TS2322 src/A.svelte:3",
                "svelte-check/TS2307? src/B.svelte:2",
                "svelte-kit sync",
            ],
        ),
        "kit: synced": (SYNCED, PAGE, ["svelte-check/TS2741 src/B.svelte:3"]),
    }
)
def test_verdicts(before, after, expected, web):
    web.commit(before)
    web.stage(after)
    assert outcome(web) == expected


PLUGIN = {"vueCompilerOptions": {"plugins": ["./code.cjs"]}}


@table(
    {
        "a plugin": ({**VUE, "tsconfig.json": config(PLUGIN, **LIB)}, "code.cjs"),
        "an installed plugin": (
            {**VUE, "tsconfig.json": config(PLUGIN, **LIB).replace("./code.cjs", "code")},
            "node_modules/code/index.js",
        ),
        "Svelte's configuration": (SVELTE, "svelte.config.cjs"),
    }
)
def test_code_of_the_project_needs_trust(files, code, web):
    mark = web.path.parent / "ran"
    script = f'require("fs").writeFileSync({json.dumps(str(mark))}, "");\n'
    web.commit({**files, code: script + "module.exports = [];\n"})
    web.commit({"src/b.ts": DAYS})
    (reason,) = outcome(web, "--range", "HEAD^..HEAD")
    assert "only with the user's trust" in reason
    assert not mark.exists()
    assert outcome(web, "--range", "HEAD^..HEAD", "--trust-project") == []
    assert mark.exists()


def test_vue_needs_no_trust_without_plugins(web):
    web.commit(VUE)
    web.commit({"m.ts": TEXT})
    assert outcome(web, "--range", "HEAD^..HEAD") == ["vue-tsc/TS2322 A.vue:3"]
