"""Which files an edit makes editgate read, and that it still finds what breaks in them."""

import pytest

from editgate.analysis import modules
from tests.support import findings, table

PANEL = "export default class Panel {\n  constructor(a: number) {}\n}\n"
HOLDER = "import Panel from './panel';\nexport class Holder {\n  panel?: Panel;\n}\n"
BYSTANDER = "export const far = { panel: 1, size: 2 };\n"


@pytest.fixture
def read(monkeypatch):
    paths, original = set(), modules.Modules.read

    def spy(self, code, *focus):
        paths.add(code.path)
        return original(self, code, *focus)

    monkeypatch.setattr(modules.Modules, "read", spy)
    return paths


@table(
    {
        "a test beside a module does not hide it": (
            {"panel.ts": PANEL, "holder.ts": HOLDER},
            {"panel.test.ts": "export {};\n"},
            {"panel.test.ts"},
        ),
        "a default that is built differently is still the same class": (
            {"panel.ts": PANEL, "holder.ts": HOLDER, "far.ts": BYSTANDER},
            {"panel.ts": PANEL.replace("a: number", "")},
            {"panel.ts", "holder.ts"},
        ),
        "a member of a type that is not exported": (
            {"a.ts": "type A = { size: 1 };\nexport {};\n", "far.ts": BYSTANDER},
            {"a.ts": "type A = {};\nexport {};\n"},
            {"a.ts"},
        ),
        "a component's prop": (
            {"a.tsx": "export function A(p: { size?: 1 }) {}\n", "far.ts": BYSTANDER},
            {"a.tsx": "export function A(p: {}) {}\n"},
            {"a.tsx"},
        ),
        "a module behind a barrel that only imports the name": (
            {
                "index.ts": "export * from './a';\nexport * from './b';\n",
                "a.ts": "export const a = 1;\n",
                "b.ts": "import { a } from './a';\nexport const b = a;\n",
            },
            {"main.ts": "import { a } from './index';\n"},
            {"main.ts", "index.ts", "a.ts"},
        ),
    }
)
def test_files_that_cannot_matter_are_not_read(before, after, expected, read):
    assert findings(before, after) == []
    assert read == expected


@table(
    {
        "a private class that an export returns": (
            {
                "a.ts": "class A {\n  go() {}\n}\nexport declare function make(): A;\n",
                "b.ts": "import { make } from './a';\nmake().go();\n",
            },
            {"a.ts": "class A {}\nexport declare function make(): A;\n"},
            ["undefined-name b.ts:2"],
        ),
        "a default under another name, through a namespace": (
            {
                "a.ts": "export default function (a: 1) {}\n",
                "b.ts": "import * as all from './a';\nexport const run = all.default;\n",
                "c.ts": "import { run } from './b';\nrun(1);\n",
            },
            {"a.ts": "export default function (a: 1, b: 2) {}\n"},
            ["broken-call c.ts:2"],
        ),
        "a method that was hiding an inherited one": (
            {
                "a.ts": "class A {\n  go(a: 1) {}\n}\nexport class B extends A {\n  go() {}\n}\n",
                "b.ts": "import { B } from './a';\nexport const run = new B().go;\n",
                "c.ts": "import { run } from './b';\nrun();\n",
            },
            {"a.ts": "class A {\n  go(a: 1) {}\n}\nexport class B extends A {}\n"},
            ["broken-call c.ts:2"],
        ),
        "a file that the project's suffixes prefer": (
            {
                "tsconfig.json": '{"compilerOptions": {"moduleSuffixes": [".tv", ""]}}',
                "a.ts": "export const a = 1;\n",
                "b.ts": "import { a } from './a';\n",
            },
            {"a.tv.ts": "export const other = 1;\n"},
            ["broken-import b.ts:1"],
        ),
    }
)
def test_what_breaks_far_away_is_found(before, after, expected):
    assert findings(before, after) == expected
