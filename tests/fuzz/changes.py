"""Targets: small projects and their manifests and lock files, as the whole gate reads them.

A manifest comes with a change that needs it: a file is gone, a name is renamed, and imports are new.
"""

from functools import partial

from tests.fuzz import manifests
from tests.projects import PROJECTS
from tests.support import report_on

_CHANGES = {
    "python": (
        manifests.PYTHON,
        {"app/__init__.py": "", "app/cli.py": "import requests\ndef main(): requests.get()\n"},
        {"app/cli.py": "import requests, yaml, app.lost\ndef run(): _(requests, yaml, app)\n"},
    ),
    "javascript": (
        manifests.JAVASCRIPT,
        {"a.ts": 'import "a";\n', "b.ts": "export const b = 1;\n"},
        {
            "a.ts": 'import "a"; import "z"; import "app/b"; import "@/x"; import {c} from "#b"; g;\n'
        },
    ),
    "rust": (
        manifests.RUST,
        {"src/lib.rs": "use serde::A;\npub fn a() {}\n", "src/b.rs": "use app::a;\n"},
        {"src/lib.rs": "use serde::A;\nuse rand::B;\nuse c::C;\nmod lost;\n"},
    ),
    "go": (
        manifests.GO,
        {"a.go": 'package a\nimport _ "b.test/b"\n'},
        {"a.go": 'package a\nimport (_ "b.test/b"; _ "c.test/c"; _ "a.test/app/lost")\n'},
    ),
    "java": (
        manifests.JAVA,
        {
            "a/src/main/java/p/A.java": "package p;\nclass A { static void a() {} }\n",
            "a/src/main/java/p/B.java": "package p;\nclass B { void b() { A.a(); } }\n",
        },
        {"a/src/main/java/p/A.java": "package p;\nclass A {}\n"},
    ),
}


def through_the_gate(sound, old_code, new_code, path, text):
    """The text is what the change wrote, what it replaced, or what it left alone."""
    # Several lock files side by side would be passed over.
    others = {name: sound[name] for name in sound if "lock" not in name or name == path}
    before = others | old_code | {"gone.txt": ""}
    old, new = [(sound[path], text), (text, sound[path]), (text, text)][len(text) % 3]
    report_on(before | {path: old}, new_code | {path: new, "gone.txt": None})


def in_a_project(files, path, text):
    """The text is what the change wrote, or what it replaced."""
    old, new = [(files[path], text), (text, files[path])][len(text) % 2]
    report_on(files | {path: old}, {path: new})


TARGETS = {
    f"{name}-project": (partial(in_a_project, files), list(files.items()))
    for name, files in PROJECTS.items()
} | {
    f"{name}-manifests": (partial(through_the_gate, *change), list(change[0].items()))
    for name, change in _CHANGES.items()
}
