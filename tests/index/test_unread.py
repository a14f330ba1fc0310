"""What a grammar cannot read is worked around or named, and the rest of the file is still checked."""

import pytest

from editgate import limits
from tests.support import brief, findings, report_on, table


def unverified(report):
    return {file.path: file.reason for file in report.unverified}


def edited(files, path, old, new):
    assert old in files[path]
    return report_on(files, {path: files[path].replace(old, new)})


SEEDS = "export interface Seed {}\nexport default 1;\n"


@table(
    {
        "a type-only star": ("export type * from './seeds';", "Seed"),
        "a type-only namespace": ("export type * as seeds from './seeds';", "seeds"),
        "import attributes": ("export { Seed } from './seeds' with { a: 'b' };", "Seed"),
        "`from` on a new line": ("export { Seed }\n  from './seeds';\ntype A<in T> = T;", "Seed"),
        "a default under a name": ("export one from './seeds';", "one"),
        "a default and a list": ("export one, { Seed } from './seeds';", "Seed"),
        "an exported `require`": ("export import seeds = require('./seeds');", "seeds"),
        "an import type": ("export type All = import('./seeds').Seed[];", "All"),
        "a generic import type": ("export type All = import('./seeds').Seed<1>[];", "All"),
    }
)
def test_a_workaround_keeps_what_a_module_imports_and_exports(statement, name):
    files = {
        "seeds.ts": SEEDS,
        "barrel.ts": f"{statement}\nexport function load() {{}}\n",
        "page.ts": "import { load } from './barrel';\n",
    }
    sound = report_on(files, {"new.ts": f"import {{ {name} }} from './barrel';\n"})
    assert (sound.findings, unverified(sound)) == ((), {})
    assert brief(edited(files, "barrel.ts", "load", "get").findings) == ["broken-import page.ts:1"]
    gone = findings(files, {"seeds.ts": None})
    assert [finding.partition(":")[0] for finding in gone] == ["broken-import barrel.ts"]


def test_a_name_is_followed_through_a_type_only_star():
    files = {
        "seeds.ts": SEEDS,
        "barrel.ts": "export type * from './seeds';\n",
        "page.ts": "import type { Seed } from './barrel';\n",
    }
    assert brief(edited(files, "seeds.ts", "Seed", "Pip").findings) == ["broken-import page.ts:1"]


@pytest.mark.parametrize("body", ["super();", ""])
def test_a_java_workaround_leaves_other_constructors_checked(body):
    subclasses = f"""\
class Late {{
    Late(int a) {{
        a++;
        super();
    }}
}}
class Plain extends Base {{
    Plain() {{ {body} }}
}}
"""
    files = {"Base.java": "class Base {\n    Base() {}\n}\n", "Late.java": subclasses}
    report = edited(files, "Base.java", "Base()", "Base(int a)")
    assert brief(report.findings) == ["broken-call Late.java:8"]


def test_a_rust_function_that_is_named_like_a_keyword_is_declared():
    before = "fn try(a: u8) {}\n\nfn run() {\n    try(1);\n}\n"
    report = edited({"lib.rs": before}, "lib.rs", "a: u8", "a: u8, b: u8")
    assert brief(report.findings) == ["broken-call lib.rs:4"]


@table(
    {
        "a comment at the margin": ("if (x and\n# é and\n        x):\n        pass",),
        "code at the margin": ("print(x.  # é\nreal, (x +\n  1))",),
        "a default for a type parameter": ("class Box[T = int, *U = *tuple[T], **P = [T]]: ...",),
        "a bound and a default": ("def inner[T: int = bool](a: T = 1): ...",),
        "a default in an alias": ("type Pair[T = int] = tuple[T, T]",),
        "a starred list": ("x = *[x], 1",),
    }
)
def test_python_that_the_grammar_rejects_is_read_whole(statement):
    text = f"def one(a): ...\n\n\ndef f(x):\n    {statement}\n    one(x)\n    return x\n"
    last = text.count("\n")
    report = edited({"a.py": text}, "a.py", "one(x)\n    return x", "one()\n    return nope")
    assert brief(report.findings) == [f"broken-call a.py:{last - 1}", f"undefined-name a.py:{last}"]
    assert unverified(report) == {}


def test_lines_keep_their_numbers_after_a_line_at_the_margin():
    before = "def f(x):\n    return (x.\nreal)\n\n\ndef g(): ...\n"
    (found,) = report_on({"a.py": before}, {"a.py": before + "def g(): ...\n"}).findings
    assert (found.line, found.message) == (7, "`g` is already defined on line 6")


UNREADABLE = """\
import os


def one(a): ...


def f(x: list[os.kinds](os.sep * 3)):
    return x


one(1)
"""
NOT_READ = {"a.py": "the grammar cannot read the statement on line 7"}


@table(
    {
        "a sound edit": ("one(1)", "one(2)", []),
        "a new name in it": ("return x", "return nope", ["undefined-name a.py:8"]),
        "a new name in its very line": ("os.sep", "nope", ["undefined-name a.py:7"]),
        "its import is dropped": ("import os\n", "\n", ["dropped-import a.py:7"]),
        "a call outside it": ("one(1)", "one()", ["broken-call a.py:11"]),
    }
)
def test_python_with_no_workaround_is_named_and_ruff_still_blocks(old, new, expected):
    report = edited({"a.py": UNREADABLE}, "a.py", old, new)
    assert (brief(report.findings), unverified(report)) == (expected, NOT_READ)


def test_an_old_undefined_name_in_an_unread_statement_is_not_new():
    report = edited({"a.py": UNREADABLE.replace("os.sep", "old")}, "a.py", "one(1)", "one(2)")
    assert report.findings == ()


def test_an_unread_statement_does_not_stop_an_edit(repo):
    repo.write({"a.py": UNREADABLE})
    done = repo.editgate("edit", "a.py", "--old", "one(1)", "--new", "one(2)")
    assert (done.returncode, done.out.splitlines()[-1]) == (0, "Wrote a.py (unverified).")


def test_an_untouched_file_is_named_if_a_verdict_needs_its_unread_statement():
    files = {"a.py": UNREADABLE, "os.py": "sep = 1\nkinds = 2\nother = 3\n"}
    assert unverified(edited(files, "os.py", "sep", "gone")) == NOT_READ
    assert unverified(edited(files, "os.py", "other", "gone")) == {}
    assert unverified(report_on(files, {"b.py": "from a import one\n"})) == {}
    assert list(unverified(report_on(files, {"b.py": "from a import x\n"}))) == ["a.py"]


SLIPS = {
    "a.ts": """\
export function run(given: number) {
  const lost = 1 ?? ?? 2;
  console.log(given);
}
""",
    "a.py": """\
class Job:
    def old(self):
        lost = 1 +* ?

    def run(self, given):
        print(given)
""",
    "a.go": """\
package a

func run(given int) {
	lost := 1 ?? 2
	println(given)
}
""",
    "A.java": """\
class A {
    void run(int given) {
        int lost = 1 ?? 2;
        System.out.println(given);
    }
}
""",
    "lib.rs": """\
fn run(given: u8) {
    let lost = 1 $ 2;
    drop(given);
}
""",
}


@pytest.mark.parametrize("path", SLIPS)
def test_the_statements_beside_an_old_slip_are_checked(path):
    files = {"go.mod": "module a\n", path: SLIPS[path]}
    line = SLIPS[path].partition("(given)")[0].count("\n") + 1
    report = edited(files, path, "(given)", "(nope)")
    assert brief(report.findings) == [f"undefined-name {path}:{line}"]
    assert unverified(report) == {path: "did not parse before"}
    assert edited(files, path, "(given)", "(lost)").findings == ()


def test_a_slip_that_ends_a_block_early_puts_no_name_in_the_wrong_scope():
    before = """\
export function run(given: number) {
  const own = 1;
  if (given) }
  console.log(given);
}
"""
    assert edited({"a.ts": before}, "a.ts", "log(given)", "log(own)").findings == ()


def test_a_brace_too_many_puts_no_name_in_the_wrong_scope():
    before = """\
export function run(given: number) {
  if (given) {
    console.log(1)}
  }
  console.log(2);
}
"""
    assert edited({"a.ts": before}, "a.ts", "log(2)", "log(given)").findings == ()


def test_a_constructor_may_lie_where_a_class_does_not_parse():
    before = """\
class Car:
    def __init__(self, make):
        self.make = make

    def honk(self)}
        print(self.make)


def main():
    pass
"""
    assert edited({"a.py": before}, "a.py", "pass", "Car(1)").findings == ()


def test_a_java_member_may_be_declared_where_a_class_does_not_parse():
    before = """\
class A {
    int ?? lost;
    void run(int given) {
        System.out.println(given);
    }
}
"""
    assert edited({"A.java": before}, "A.java", "(given)", "(lost)").findings == ()


def test_a_slip_may_bind_a_name_anew_for_the_statements_beside_it():
    before = """\
function one(a: number) {}
export function run() {
  const one = () => ??;
  one(1);
}
"""
    assert edited({"a.ts": before}, "a.ts", "one(1)", "one()").findings == ()


FRAMES = {
    "a.py": "def f(a):\n    return %s\n",
    "a.ts": "export function f(a: any) {\n  return %s;\n}\n",
    "a.go": "package a\n\nfunc f(a any) any {\n\treturn %s\n}\n",
    "A.java": "class A {\n    int f(int a) {\n        return %s;\n    }\n}\n",
    "lib.rs": "fn f(a: u8) -> u8 {\n    %s\n}\n",
}
SHAPES = {
    "terms": lambda depth: "nope" + " + a" * depth,
    "brackets": lambda depth: "(" * depth + "nope" + ")" * depth,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("path", FRAMES)
def test_code_is_checked_up_to_the_limit_of_depth_and_unverified_past_it(path, shape):
    def report(depth):
        before = {"go.mod": "module a\n", path: FRAMES[path] % "a"}
        return report_on(before, {path: FRAMES[path] % SHAPES[shape](depth)})

    within = report(limits.TREE_DEPTH - 10)
    assert ([f.rule for f in within.findings], unverified(within)) == (["undefined-name"], {})
    for depth in (limits.TREE_DEPTH, 20_000):
        past = report(depth)
        assert (past.findings, unverified(past)) == ((), {path: limits.TREE_TOO_DEEP})


def test_a_chain_that_is_too_long_in_one_dependent_hides_no_other():
    chain = "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(1100))
    files = {
        "lib.py": "class C0:\n    def run(self): ...\n",
        "long.py": f"from lib import C0\n{chain}C1100().run()\n",
        "short.py": "from lib import C0\nC0().run()\n",
    }
    report = edited(files, "lib.py", "(self)", "(self, x)")
    assert brief(report.findings) == ["broken-call short.py:2"]
    assert unverified(report) == {"long.py": limits.CHAIN_TOO_LONG}


@table(
    {
        "a direct import": ({"big.py": "#"}, "use.py", "from big import nope\n"),
        "through a barrel": (
            {"big.ts": "export {};\n//", "all.ts": "export * from './big';\n"},
            "use.ts",
            "import { nope } from './all';\n",
        ),
        "in a Java package": (
            {"Big.java": "class Big {}\n//"},
            "Use.java",
            "class Use { int a = Big.nope(); }\n",
        ),
        "in a Go package": (
            {"big.go": "package a\n\nfunc one() {}\n//", "go.mod": "module a\n"},
            "use.go",
            "package a\n\nfunc use() { one(1) }\n",
        ),
        "in a Rust crate": (
            {"big.rs": "//", "lib.rs": "mod big;\nmod user;\n", "user.rs": ""},
            "user.rs",
            "use crate::big::nope;\n",
        ),
    }
)
def test_a_module_past_the_size_limit_is_named_when_a_use_leads_to_it(files, user, text):
    big = next(iter(files))
    report = report_on(files | {big: files[big] + "x" * limits.TREE_BYTES}, {user: text})
    why = f"larger than 2 MiB, so what {user} takes from it was not checked"
    assert (report.findings, unverified(report)) == ((), {big: why})
