"""A type that is built differently now is followed into every file that could mind."""

from tests.support import findings, table

GO = "package a\ntype T struct{ a int%s }\n"
RUST = "pub struct T { pub a: u8%s }\n"
JAVA = "package a;\npublic class T { public T(%s) {} }\n"


@table(
    {
        "with keys": ("var v = T{a: 1}", []),
        "only named": ("func f(t *T) *T { return t }", []),
        "in order": ("var v = T{1}", ["broken-call b.go:2"]),
        "after a comment": ("var v = &T /* one */ {\n1}", ["broken-call b.go:2"]),
        "by an alias": ("type U = T\nvar v = U{1}", ["broken-call b.go:3"]),
        "by an alias on two lines": ("type U = // T\n(T)\nvar v = U{1}", ["broken-call b.go:4"]),
    }
)
def test_a_go_struct_gains_a_field(user, expected):
    before = {"go.mod": "module x.io/m\n", "a.go": GO % "", "b.go": f"package a\n{user}\n"}
    assert findings(before, {"a.go": GO % "; b int"}) == expected


@table(
    {
        "only named": ("fn f(t: &a::T) {}", False),
        "a literal": ("fn f() { a::T { a: 1 }; }", True),
        "as Self": ("impl a::T { fn f() { Self { a: 1 }; } }", True),
        "imported by another name": ("use a::T as U; fn f() { U { a: 1 }; }", True),
        "by an alias": ("type U = crate::a::T; fn f() { U { a: 1 }; }", True),
        "by an alias with a comment": ("type U = /* ! */ a::T; fn f() { U { a: 1 }; }", True),
    }
)
def test_a_rust_struct_gains_a_field(user, breaks):
    before = {
        "Cargo.toml": '[package]\nname = "p"\nedition = "2021"\n',
        "src/a.rs": RUST % "",
        "src/lib.rs": f"mod a;\n{user}\n",
    }
    expected = ["broken-call src/lib.rs:2"] * breaks
    assert findings(before, {"src/a.rs": RUST % ", pub b: u8"}) == expected


@table(
    {
        "only named": ("class U { T t; }", False),
        "built": ("class U { Object t = new T (); }", True),
        "extended": ("class U extends T {}", True),
        "extended beside an interface": ("class U extends T implements Cloneable {}", True),
    }
)
def test_a_java_constructor_gains_a_parameter(user, breaks):
    before = {"a/T.java": JAVA % "", "a/U.java": f"package a;\n{user}\n"}
    assert findings(before, {"a/T.java": JAVA % "int b"}) == ["broken-call a/U.java:2"] * breaks


@table(
    {
        "a private overload stays": (
            "private void f(int a) {} void f() {}",
            "private void f(int a) {}",
        ),
        "both go": ("private void f(int a) {} void f() {}", ""),
    }
)
def test_a_java_method_beside_a_private_one(old, new):
    before = {
        "a/T.java": f"package a;\nclass T {{ {old} }}\n",
        "a/U.java": "package a;\nclass U { void g(T t) { t.f(); } }\n",
    }
    rule = "broken-call" if new else "undefined-name"
    assert findings(before, {"a/T.java": f"package a;\nclass T {{ {new} }}\n"}) == [
        f"{rule} a/U.java:2"
    ]
