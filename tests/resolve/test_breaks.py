"""The comparison that every language shares."""

import pytest

from editgate import limits
from editgate.reports import markdown, text
from tests.support import findings, report_on, table

LIB = "export function due(day: number) {\n  return day;\n}\n"
USER = 'import { due } from "./lib";\nexport const late = () => due(1);\n'
SHELF = "export class Shelf {\n  fill() {}\n}\n"
NEEDS_SHELF = 'import { Shelf } from "./shelf";\nexport const f = (s: Shelf) => s.stock();\n'


@table(
    {
        "the fault is old": (
            {"a.ts": "export const a = () => nope;\n"},
            {"a.ts": "export const a = () => nope;\nexport const b = () => nope + 1;\n"},
            [],
        ),
        "an old wrong call stays wrong in another way": (
            {
                "lib.ts": LIB,
                "a.ts": 'import { due } from "./lib";\nexport const late = () => due();\n',
            },
            {"lib.ts": "export function due(day: number, grace: number) {\n  return day;\n}\n"},
            [],
        ),
        "a wrong call moves to another file": (
            {
                "lib.ts": LIB,
                "a.ts": 'import { due } from "./lib";\nexport const late = () => due();\n',
            },
            {
                "a.ts": "export {};\n",
                "b.ts": 'import { due } from "./lib";\nexport const late = () => due();\n',
            },
            [],
        ),
        "the tree already counts on the member": (
            {"shelf.ts": SHELF, "a.ts": NEEDS_SHELF},
            {"b.ts": NEEDS_SHELF},
            [],
        ),
        "an untouched use could never be followed": (
            {
                "shelf.ts": 'import { Base } from "lib";\nexport class Shelf extends Base {\n  stock() {}\n}\n',
                "a.ts": 'import { Shelf } from "./shelf";\nexport const f = (s: Shelf) => s.stock.call;\n',
            },
            {"shelf.ts": "export class Shelf {\n  stock() {}\n}\n"},
            [],
        ),
        "an optional parameter is added": (
            {"lib.ts": LIB, "a.ts": USER},
            {"lib.ts": "export function due(day: number, grace?: number) {\n  return day;\n}\n"},
            [],
        ),
        "two barrels export each other": (
            {"x.ts": 'export * from "./y";\n', "y.ts": 'export * from "./x";\n' + LIB},
            {"a.ts": 'import { due } from "./x";\nexport const late = () => due(1);\n'},
            [],
        ),
        "two aliases stand for each other": (
            {"lib.ts": 'export { due } from "./y";\n', "y.ts": 'export { due } from "./lib";\n'},
            {"a.ts": USER},
            [],
        ),
        "the name may lie in a statement that never parsed": (
            {"lib.ts": "export const ok = 1;\nexport const ?? due = ;\n"},
            {"a.ts": USER},
            [],
        ),
        "a file that the change broke is the one finding": (
            {"lib.ts": LIB, "a.ts": USER},
            {"lib.ts": "export const a = = 1;\n"},
            ["syntax-error lib.ts:1"],
        ),
        "a barrel's broken line is the one finding": (
            {"x.ts": LIB, "lib.ts": 'export { due } from "./x";\n', "a.ts": USER},
            {"x.ts": "export {};\n"},
            ["broken-import lib.ts:1"],
        ),
        "the member is invented": (
            {"shelf.ts": SHELF},
            {"a.ts": NEEDS_SHELF},
            ["undefined-name a.ts:2"],
        ),
        "a wrong call in an untouched file excuses no other": (
            {
                "lib.ts": LIB,
                "a.ts": 'import { due } from "./lib";\nexport const late = () => due();\n',
            },
            {"b.ts": 'import { due } from "./lib";\nexport const late = () => due();\n'},
            ["broken-call b.ts:2"],
        ),
        "the rest of a file that never parsed is still judged": (
            {"a.ts": "export const ?? x = ;\n\nexport function f() {}\n"},
            {"a.ts": "export const ?? x = ;\n\nexport function f() { nope(); }\n"},
            ["undefined-name a.ts:3"],
        ),
        "a new file hides a folder's index": (
            {"lib/index.ts": LIB, "a.ts": USER},
            {"lib.ts": "export const other = 1;\n"},
            ["broken-import a.ts:1"],
        ),
        "wide characters come before the use": (
            {"lib.ts": LIB, "a.ts": f"// {'é' * 200}\n{USER}"},
            {"lib.ts": "export function due(day: number, grace: number) {\n  return day;\n}\n"},
            ["broken-call a.ts:3"],
        ),
        "an old fault is met in another way": (
            {"shelf.ts": SHELF, "a.ts": NEEDS_SHELF},
            {"a.ts": NEEDS_SHELF + "new Shelf().stock();\n"},
            [],
        ),
        "an old fault in a file that is read again": (
            {"a.py": "def f():\n    return nope\n"},
            {"a.py": "def f():\n    return nope\n\n\nnope(1)\n"},
            [],
        ),
        "a star in a statement that never parsed": (
            {"lib.ts": "export const ok = 1;\nexport const ?? = * ;\n"},
            {"a.ts": USER},
            [],
        ),
        "exports in a statement that never parsed": (
            {"lib.js": "exports.ok = 1;\nDate(1 exports);\n"},
            {"a.js": "const { due } = require('./lib');\ndue();\n"},
            [],
        ),
        "a signature in a statement that never parsed": (
            {"lib.ts": "export function due() {\n  const ?? a = ;\n}\n"},
            {"a.ts": USER},
            [],
        ),
        "an unseen star may replace the function": (
            {"lib.py": "from x import *\n", "b.py": "def f(): ...\n"},
            {"a.py": "from b import *\nfrom lib import *\nf(1)\n"},
            [],
        ),
        "one name for a function or a package's": (
            {"lib.py": "def f(): ...\n"},
            {
                "a.py": "try:\n    from lib import f\nexcept ImportError:\n    from x import f\nf(1)\n"
            },
            [],
        ),
        "a function that is kept in a class": (
            {"lib.py": "def f(self): ...\n"},
            {"a.py": "class A:\n    from lib import f\nA().f()\n"},
            [],
        ),
        "a user that the change broke is the one finding": (
            {"lib.ts": LIB, "a.ts": USER},
            {"lib.ts": "export {};\n", "a.ts": USER + "const a = = 1;\n"},
            ["syntax-error a.ts:3"],
        ),
        "a new user is judged once": (
            {"lib.ts": LIB},
            {"lib.ts": "export {};\n", "a.ts": USER},
            ["broken-import a.ts:1"],
        ),
        "exports in a function that never parsed": (
            {"lib.js": "exports.ok = 1;\nfunction f() {\n  let a exports;\n}\n"},
            {"a.js": "const { due } = require('./lib');\ndue();\n"},
            [],
        ),
    }
)
def test_only_what_is_new_and_proved(before, after, expected):
    assert findings(before, after) == expected


@table(
    {
        "an export was renamed": (
            {"lib.ts": LIB, "a.ts": USER},
            {"lib.ts": "export function owed(day: number) {\n  return day;\n}\n"},
            "if it was renamed, use `owed`; otherwise restore it",
            ("lib.ts", "before", 1),
        ),
        "a file was moved": (
            {"lib.ts": LIB, "a.ts": USER},
            {"lib.ts": None, "dates/lib.ts": LIB},
            "it is now dates/lib.ts; update this import",
            ("lib.ts", "before", 1),
        ),
        "a parameter was added": (
            {"lib.ts": LIB, "a.ts": USER},
            {"lib.ts": "export function due(day: number, grace: number) {\n  return day;\n}\n"},
            "make it fit `due(day: number, grace: number)`",
            ("lib.ts", "after", 1),
        ),
        "a member is misspelt": (
            {
                "shelf.ts": SHELF,
                "a.ts": 'import { Shelf } from "./shelf";\nexport const f = (s: Shelf) => s.fill();\n',
            },
            {
                "a.ts": 'import { Shelf } from "./shelf";\nexport const f = (s: Shelf) => s.filll();\n'
            },
            "did you mean `fill`?",
            ("a.ts", "after", 2),
        ),
    }
)
def test_the_repair_and_the_cause(before, after, help, cause):
    (found,) = report_on(before, after).findings
    assert (found.help, found.cause[:3]) == (help, cause)


@pytest.mark.parametrize("render", [text.render, markdown.render])
def test_a_rename_with_many_importers_is_drawn_once(render):
    before = {"lib.ts": LIB, **{f"user{n:03}.ts": USER for n in range(228)}}
    report = report_on(before, {"lib.ts": LIB.replace("due", "owed")})
    drawn = render(report)
    assert len(report.findings) == 228
    assert drawn.count("\n") < 20
    assert "in 227 more files: user001.ts:1:10, user002.ts:1:10," in drawn


def test_an_importer_that_cannot_be_read_is_unverified_and_hides_no_other():
    large = USER + "// padding\n" * (limits.TREE_BYTES // 10)
    before = {"lib.ts": LIB, "a.ts": USER, "large.ts": large}
    report = report_on(before, {"lib.ts": LIB.replace("due", "owed")})
    assert [found.path for found in report.findings] == ["a.ts"]
    assert [(f.path, f.reason) for f in report.unverified] == [("large.ts", "larger than 2 MiB")]


def test_a_change_of_many_batches_still_reaches_untouched_files(empty):
    many = {f"many/m{n}.ts": "export const a = 1;\n" for n in range(130)}
    empty.commit({"lib.ts": LIB, "a.ts": USER, **many})
    empty.stage({"lib.ts": "export {};\n", **{path: f"{text}\n" for path, text in many.items()}})
    assert empty.findings() == ["broken-import a.ts:1"]
