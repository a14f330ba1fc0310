"""Code that the grammar accepts and Rust does not."""

from tests.support import in_file, table

START = "pub struct S;\n"


@table(
    {
        "a macro's own syntax": ("m! { let fn = 1; #[a] }", []),
        "a macro named like a type": ("fn f() { str![[1]]; u8!(a b); }", []),
        "keywords in a comment": ("impl S {\n// let impl S { use a; } else\n}", []),
        "items in a module": ("mod m { pub struct T; impl T {} }", []),
        "a let in an impl": ("impl S { let a = 1; }", ["syntax-error:2"]),
        "a let in a trait": ("trait T { let a = 1; }", ["syntax-error:2"]),
        "a let in a module": ("mod m { let a = 1; }", ["syntax-error:2"]),
        "a let among foreign items": ('extern "C" { let a = 1; }', ["syntax-error:2"]),
        "a struct in an impl": ("impl S { struct T; }", ["syntax-error:2"]),
        "an attribute that ends a block": ("fn f() { #[inline] }", ["syntax-error:2"]),
        "a doc comment that ends an impl": ("impl S { /// Docs.\n}", ["syntax-error:2"]),
        "an attribute that ends the file": ("#[inline]", ["syntax-error:2"]),
        "a method outside its impl": ("fn f(&self) {}", ["syntax-error:2"]),
        "a keyword as a name": ("fn f() { let pub = 1; }", ["syntax-error:2"]),
    }
)
def test_adding_code(code, expected):
    assert in_file("a.rs", START, f"{START}{code}\n") == expected
