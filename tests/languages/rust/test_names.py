"""Names, members and calls within one file of a crate."""

from tests.support import findings, in_file, table

MANIFEST = '[package]\nname = "shelf"\nedition = "2021"\n[dependencies]\nkit = "1"\nmd-5 = "1"\n'


def in_crate(code):
    found = findings({"Cargo.toml": MANIFEST, "src/lib.rs": "\n"}, {"src/lib.rs": code + "\n"})
    return [finding.removesuffix(" src/lib.rs:1") for finding in found]


@table(
    {
        "foreign glob": ("use kit::*; fn f() { g() }",),
        "foreign macro": ("kit::make!(); fn f() { g() }",),
        "own macro": ("macro_rules! m { () => { fn g() {} } } m!(); fn f() { g() }",),
        "macro binds a local": ("fn f() { kit::bind!(x); drop(x) }",),
        "exported macro": ("mod a { #[macro_export] macro_rules! m { () => {} } } use crate::m;",),
        "derive adds a type": ("#[derive(kit::Builder)] struct A; fn f(_: ABuilder) {}",),
        "derive adds a method": ("#[derive(kit::New)] struct A; fn f() { A::new(); }",),
        "attribute rewrites": ("#[kit::inject] fn f(a: u8) { b } fn g() { f() }",),
        "library named otherwise": ("fn f() { md5::sum() }",),
        "generics": ("fn f<T: Default, const N: usize>() -> [T; N] { T::make(N) }",),
        "bound on an associated type": ("fn f<T: Iterator<Item: Clone>>() {}",),
        "call of a tuple's field": ("struct A(fn()); fn f(a: A) { a.0() }",),
        "macro implements a wide trait": (
            "macro_rules! m { ($t:ty) => { impl Iterator for $t {} } } "
            "struct A; m!(A); fn f(a: A) { a.count(); }",
        ),
        "patterns": ("fn f(a: Option<u8>) { if let Some(b @ 1..) = a { (|c| c + b)(1); } }",),
        "closure in a macro": ("fn f(a: Option<u8>) { assert!(a.is_some_and(|b| b > 1)); }",),
        "named format argument": ('fn f() { println!("{a} {{b}}", a = 1); }',),
        "nested super": ("struct A; mod b { use super::A; mod c { use super::A; } }",),
        "deref": (
            "struct A(String); impl std::ops::Deref for A { type Target = str; "
            "fn deref(&self) -> &str { &self.0 } } fn f(a: A) { a.len(); }",
        ),
        "foreign trait": ("struct A; impl kit::Walk for A {} fn f(a: A) { a.count(); }",),
        "foreign blanket impl": ("use kit::Paint; struct A; fn f(a: A) { a.red(); }",),
        "own default method": (
            "trait T { fn g(&self) {} } struct A; impl T for A {} fn f(a: A) { a.g() }",
        ),
        "shadowed local": ('struct A; fn f(a: A) { let a = ""; a.len(); }',),
        "conditional field": ("struct A { #[cfg(x)] b: u8 } fn f() -> A { A {} }",),
        "conditional twins": ("#[cfg(a)] fn f() {} #[cfg(not(a))] fn f(a: u8) {} fn g() { f() }",),
        "rest of the fields": (
            "struct A { b: u8 } fn f(a: A) -> A { let A { .. } = a; A { ..a } }",
        ),
        "rest of a tuple": ("struct A(u8, u8, u8); fn f(A(_, ..): A) {}",),
        "catch-all arm": ("enum E { A, B } fn f(e: E) { match e { E::A => {} _ => {} } }",),
        "variant with no values": (
            "enum N {} enum E { A, B(N) } fn f(e: E) { match e { E::A => {} } }",
        ),
        "macro in an impl": ("trait T { fn g(); } impl T for u8 { kit::fill!(); }",),
        "type and function of one name": ("struct a {} fn a() {}",),
    }
)
def test_sound_code_passes(code):
    assert in_crate(code) == []


@table(
    {
        "function": ("fn f() { g() }", "undefined-name"),
        "local out of scope": ("fn f() -> u8 { { let a = 1; } a }", "undefined-name"),
        "standard module": ("fn f() -> fmt::Result { Ok(()) }", "undefined-name"),
        "format capture": ('fn f() { println!("{a}"); }', "undefined-name"),
        "field": ("struct A; fn f(a: &A) { a.b; }", "undefined-name"),
        "field of a slice": (
            "struct A; impl std::ops::Deref for A { type Target = [u8]; "
            "fn deref(&self) -> &[u8] { &self.b } }",
            "undefined-name",
        ),
        "field in a macro": ("struct A; fn f(a: &A) { dbg!(a.b); }", "undefined-name"),
        "method": ("struct A; impl A { fn f(&self) { self.g() } }", "undefined-name"),
        "variant": ("enum E { A } fn f() { E::Other; }", "undefined-name"),
        "not in the trait": ("trait T {} impl T for u8 { fn g() {} }", "undefined-name"),
        "import": ("mod a {} use a::B;", "broken-import"),
        "arguments": ("fn f(a: u8) { f() }", "broken-call"),
        "method's arguments": ("struct A; impl A { fn f(&self) { self.f(1) } }", "broken-call"),
        "tuple pattern": ("struct A(u8, u8); fn f(A(_): A) {}", "broken-call"),
        "struct pattern": ("struct A { b: u8 } fn f(A {}: A) {}", "broken-call"),
        "field twice": ("struct A { b: u8 } fn f() -> A { A { b: 1, b: 2 } }", "broken-call"),
        "arm": ("enum E { A, B } fn f(e: E) { match e { E::A => {} } }", "broken-call"),
        "bare arm": ("enum E { A, B } fn f(e: E) { use E::*; match e { A => {} } }", "broken-call"),
        "impl lacks a method": ("trait T { fn g(); } impl T for u8 {}", "broken-call"),
        "impl differs": ("trait T { fn g(); } impl T for u8 { fn g(a: u8) {} }", "broken-call"),
        "method twice": ("struct A; impl A { fn f() {} fn f() {} }", "duplicate-definition"),
    }
)
def test_broken_code_is_blocked(code, rule):
    assert in_crate(code) == [rule]


@table(
    {
        "glob": ("use a::B;\nfn f(b: B) {}\n", "use a::*;\nfn f(b: B) {}\n", []),
        "prelude": ("use std::convert::TryFrom;\n", "fn f<T: TryFrom<u8>>() {}\n", []),
        "full path": ("use a::B;\n", "fn f(b: a::B) {}\n", []),
        "local": ("use a::size;\n", "fn f() { let size = 1; drop(size); }\n", []),
        "crate": ("use kit;\nfn f() { kit::g() }\n", "fn f() { kit::g() }\n", []),
        "module": (
            "use std::{fmt, io};\nfn f() -> fmt::Result {}\n",
            "use std::{io};\nfn f() -> fmt::Result {}\n",
            ["dropped-import:2"],
        ),
        "derive": (
            "use a::B;\n#[derive(B)]\nstruct C;\n",
            "#[derive(B)]\nstruct C;\n",
            ["dropped-import:1"],
        ),
        "renamed type": ("struct A;\npub use A as B;\n", "pub use A as B;\n", ["undefined-name:1"]),
        "function": ("fn f() {}\nfn g() { f() }\n", "fn g() { f() }\n", ["undefined-name:1"]),
    }
)
def test_a_file_without_its_manifest(before, after, expected):
    assert in_file("a.rs", before, after) == expected
