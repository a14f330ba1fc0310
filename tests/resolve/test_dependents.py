"""Of the files that spell a changed name, only those that it can break are judged."""

import pytest

from editgate.resolve import dependents
from tests.support import findings, table

CARGO = {"Cargo.toml": '[package]\nname = "p"\nedition = "2021"\n'}


@pytest.fixture
def judged(monkeypatch):
    """The untouched files that are taken for dependents."""
    paths, search = [], dependents.Dependents.search

    def noted(self, *changes):
        search(self, *changes)
        paths.extend(self.paths)

    monkeypatch.setattr(dependents.Dependents, "search", noted)
    return paths


@table(
    {
        "a Python keyword is gone": (
            {
                "a.py": "class Client:\n    def __init__(self, *, cert=None, tries=1): ...\n",
                "heir.py": "from a import Client\nclass Mine(Client): ...\n",
                "quiet.py": "from a import Client\nClient(tries=2)\n",
                "user.py": "from heir import Mine\ndef f():\n    return Mine(cert=1)\n",
            },
            {"a.py": "class Client:\n    def __init__(self, *, tries=1): ...\n"},
            ["broken-call user.py:3"],
        ),
        "a TypeScript type needs one more field": (
            {
                "a.ts": "export type State = { id: number; zoomLevel: number };\n",
                "quiet.ts": "import { State } from './a';\nexport const f = (): State => g;\n",
                "user.ts": "import { State as S } from './a';\n"
                "export const f = (): S => ({ id: 1, zoomLevel: 2 });\n",
            },
            {"a.ts": "export type State = { id: number; zoomLevel: number; x: 1 };\n"},
            ["broken-call user.ts:2"],
        ),
        "a TypeScript type loses an optional field": (
            {
                "a.ts": "export type State = { id: number; zoom?: number };\n",
                "quiet.ts": "import { State } from './a';\nexport const s: State = { id: 1 };\n",
                "user.ts": "import { State } from './a';\n"
                "export const s: State = { id: 1, zoom: 2 };\n",
            },
            {"a.ts": "export type State = { id: number };\n"},
            ["broken-call user.ts:2"],
        ),
        "a TypeScript member with a common name": (
            {
                "a.ts": "export type Box = { angle?: number; x: number };\n",
                "cache.ts": "import { Box } from './a';\nexport declare const latest: Box;\n",
                "quiet.ts": "export const f = (line: any) => line.angle;\n",
                "user.ts": "import { latest } from './cache';\n"
                "export const f = () => latest.angle;\n",
            },
            {"a.ts": "export type Box = { x: number };\n"},
            ["undefined-name user.ts:2"],
        ),
        "a Go field with a common name": (
            {
                "go.mod": "module x.io/m\n",
                "a.go": "package a\ntype box struct{ border int }\nvar latest box\n",
                "quiet.go": "package a\nfunc f(border int) int { return border }\n",
                "user.go": "package a\nfunc g() int { return latest.border }\n",
            },
            {"a.go": "package a\ntype box struct{ edge int }\nvar latest box\n"},
            ["undefined-name user.go:2"],
        ),
        "a Rust struct gains a field": (
            {
                **CARGO,
                "src/lib.rs": "mod a;\nmod quiet;\nmod user;\n",
                "src/a.rs": "pub struct Arg { pub conflicts: u8 }\n",
                "src/quiet.rs": "use crate::a::Arg;\nfn f(arg: Arg) -> Arg { arg }\n",
                "src/user.rs": "impl crate::a::Arg { fn g() { Self { conflicts: 1 }; } }\n",
            },
            {"src/a.rs": "pub struct Arg { pub conflicts: u8, pub id: u8 }\n"},
            ["broken-call src/user.rs:1"],
        ),
        "a Java class keeps its empty constructor": (
            {
                "a/T.java": "package a;\nclass T { T() {} T(int a) {} }\n",
                "a/quiet.java": "package a;\nclass quiet { Object t = new T(); }\n",
                "a/user.java": "package a;\nclass user { Object t = new T(1); }\n",
            },
            {"a/T.java": "package a;\nclass T { T() {} T(int a, int b) {} }\n"},
            ["broken-call a/user.java:2"],
        ),
    }
)
def test_a_file_that_cannot_have_broken_is_left_alone(before, after, expected, judged):
    assert findings(before, after) == expected
    assert [path for path in judged if "quiet" in path] == []


BASE = "export class Base {\n  size() {}\n}\n"
COMMON = "// size, size, size, size\n"


@table(
    {
        "in an heir": (
            "import { Base } from './a';\nclass B extends Base {\n  f() { this.size(); }\n}\n",
        ),
        "in an heir with no name": (
            "import { Base } from './a';\nconsole.log(class extends Base {\n"
            "  f() { this.size(); }\n});\n",
        ),
        "through a default export": (
            "import thing from './other';\nexport function f() {\n  thing.size();\n}\n",
        ),
    }
)
def test_a_body_that_does_not_spell_the_owner(user, judged):
    other = "import { Base } from './a';\nexport default new Base();\n"
    before = {"a.ts": BASE, "other.ts": other, "user.ts": user + COMMON}
    assert findings(before, {"a.ts": "export class Base {\n  count() {}\n}\n"}) == [
        "undefined-name user.ts:3"
    ]


def test_a_java_field_that_is_no_longer_private_reaches_no_one(judged):
    before = {
        "a/T.java": "package a;\nclass T { private int size; }\n",
        "a/U.java": "package a;\nclass U { int f(T t, int size) { return size; } }\n",
    }
    assert (findings(before, {"a/T.java": "package a;\nclass T { int size; }\n"}), judged) == (
        [],
        [],
    )


def test_an_import_inside_a_body_is_followed():
    user = "export async function f() {\n  return await import ('./a');\n}\n"
    before = {"a.ts": "export const a = 1;\n", "user.ts": user}
    assert findings(before, {"a.ts": None}) == ["broken-import user.ts:2"]


OLD_FAULT = """\
def pad():
    return 1

class K:
    def __init__(self): ...

    @classmethod
    def make(cls):
        return cls(timeout=3)
"""


@table(
    {
        "in its own file": ({"a.py": f"timeout = 5\n{OLD_FAULT}"},),
        "in another": ({"a.py": f"import os\n{OLD_FAULT}", "b.py": "class B:\n    wait = 1\n"},),
    }
)
def test_an_old_fault_whose_keyword_is_a_name_that_changed(after):
    assert findings({"a.py": OLD_FAULT, "b.py": "class B:\n    timeout = 1\n"}, after) == []


def test_a_keyword_is_followed_back_into_the_file_that_lost_it(judged):
    user = "def pad(): ...\ndef pad_too(): ...\ndef f():\n    from b import dial\n    dial(retries=2)\n"
    before = {
        "a.py": f"def connect(*, retries=1): ...\n{user}",
        "b.py": "from a import connect as dial\n",
    }
    assert findings(before, {"a.py": f"def connect(): ...\n{user}"}) == ["broken-call a.py:6"]
