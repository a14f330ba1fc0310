"""Lost names outside Python. Each case deletes some text from a file."""

from tests.support import findings, in_file, table

GO = 'package a\n\nimport (\n\t"fmt"\n\ty "b.io/yaml"\n)\n\n'


@table(
    {
        "Rust glob": ("a.rs", "use a::B;\n", "use a::*;\nfn f(b: B) {}\n"),
        "Rust prelude": ("a.rs", "use std::convert::TryFrom;\n", "fn f<T: TryFrom<u8>>() {}\n"),
        "Rust full path": ("a.rs", "use a::B;\n", "fn f(b: a::B) {}\n"),
        "Rust local": ("a.rs", "use a::size;\n", "fn f() { let size = 1; g(size); }\n"),
        "java.lang": ("A.java", "import java.lang.Long;\n", "class A { Long a; }\n"),
        "Java wildcard": ("A.java", "import a.B;\n", "import a.*;\nclass A { B b; }\n"),
        "Java inherited type": (
            "A.java",
            "import a.Map.Entry;\n",
            "class A extends Map { Entry e; }\n",
        ),
    }
)
def test_innocent_deletions(path, deleted, kept):
    assert in_file(path, deleted + kept, kept) == []


@table(
    {
        "beside a JDK wildcard": (
            "A.java",
            "import java.util.Set;\nimport java.io.*;\nclass A { Set a; }\n",
            "import java.util.Set;\n",
            "dropped-import:2",
        ),
        "Go import": ("a.go", GO + "var a = fmt.Sprint(y.A)\n", '\t"fmt"\n', "dropped-import:7"),
        "Go alias": (
            "a.go",
            GO + "var a y.A = fmt.Sprint()\n",
            '\ty "b.io/yaml"\n',
            "dropped-import:7",
        ),
        "Go function": (
            "a.go",
            "package a\nfunc f() {}\nfunc g() { f() }\n",
            "func f() {}\n",
            "undefined-name:2",
        ),
        "Rust module": (
            "a.rs",
            "use std::{fmt, io};\nfn f() -> fmt::Result {}\n",
            "fmt, ",
            "dropped-import:2",
        ),
        "Rust function": ("a.rs", "fn f() {}\nfn g() { f() }\n", "fn f() {}\n", "undefined-name:1"),
        "Java annotation": (
            "A.java",
            "import a.B;\n@B class A {}\n",
            "import a.B;\n",
            "dropped-import:1",
        ),
        "Java method": (
            "A.java",
            "class A {\n  private void f() {}\n  void g() { f(); }\n}\n",
            "  private void f() {}\n",
            "undefined-name:2",
        ),
    }
)
def test_guilty_deletions(path, before, deleted, expected):
    assert in_file(path, before, before.replace(deleted, "", 1)) == [expected]


@table(
    {
        "Go function": (
            "a.go",
            "package a\nfunc g() { f() }\n",
            "func f() {}\n",
            "b.go",
            "package a\nfunc f() {}\n",
        ),
        "Java class": ("A.java", "class A { B b; }\n", "class B {}\n", "B.java", "class B {}\n"),
    }
)
def test_a_definition_may_move_to_another_file(path, kept, moved, other, other_text):
    assert findings({path: kept + moved}, {path: kept, other: other_text}) == []
    assert len(findings({path: kept + moved}, {path: kept})) == 1


def test_a_field_in_another_go_file_does_not_supply_a_package():
    before = {
        "a.go": 'package a\nimport "time"\nvar a = time.Now()\n',
        "b.go": "package a\ntype T struct {\n\ttime int\n}\n",
    }
    assert findings(before, {"a.go": "package a\nvar a = time.Now()\n"}) == [
        "dropped-import a.go:2"
    ]
