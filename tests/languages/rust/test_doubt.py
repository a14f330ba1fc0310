"""Where editgate cannot follow rustc it doubts, and it still blocks the broken code next door."""

import pytest

from tests.languages.rust.test_compiler import compiles
from tests.languages.rust.test_names import in_crate
from tests.support import findings, table

WALK = "impl Iterator for A { type Item = u8; fn next(&mut self) -> Option<u8> { None } }"
OWN = "struct A; impl A { fn last(&self, _: u8) {} fn peel(&self, _: u8) {} }"
WRAPPED = """mod m { pub struct I; impl I { pub fn g(&self, _: u8) {} } pub struct O(I);
impl O { %s fn g(&self) {} }
impl std::ops::Deref for O { type Target = I; fn deref(&self) -> &I { &self.0 } } }
fn f(o: m::O) { o.g(1) }""".replace("\n", " ")
EITHER = "enum E<T> { A, B(T) } fn f(e: E<%s>) { match e { E::A => {} } }"
UNDER = "#[cfg(%s)] fn f(a: u8) { match a { #[cfg(%s)] 1 => g(), _ => {} } }"
DOUBTED, UNDEFINED = ["undefined-name?"], ["undefined-name"]
MISFIT, TWICE = ["broken-call"], ["duplicate-definition"]
OWN_NAME = "extern crate self as me; struct A { b: u8 } mod m { use me::A; fn f() { %s; } }"
TABLE = """macro_rules! table { ($($k:ident),*) => { #[derive(Clone)] enum K { Other, $($k),* } } }
table!(ADD); %s fn f() { %s; }""".replace("\n", " ")
FORWARDED = "trait T { fn g() {} } macro_rules! m { () => { %s } } impl T for u8 { m!(); }"
GENERIC = "struct A<'a, T, const N: usize = 1>(&'a T); %s"
TWO = "mod a { pub %s } mod b { pub %s } use a::A; use b::A;"
TRIED = """type R<T> = Result<%s, ()>; struct A; impl A { fn g(&self) {} } fn load() -> R<A> { Err(()) }
fn f() -> Result<(), ()> { let a = load()?; a.%s(); Ok(()) }""".replace("\n", " ")
CASES = {
    "switched off": ("#[cfg(false)] fn f() { g() }", DOUBTED),
    "an empty choice": ("mod a { #![cfg(any())] fn f() { g() } }", DOUBTED),
    "switched on": ("#[cfg(not(false))] fn f() { g() }", UNDEFINED),
    "after what is switched off": ("fn f() { #[cfg(false)] drop(1); g() }", UNDEFINED),
    "two platforms": (UNDER % ("windows", 'target_os = "linux"'), DOUBTED),
    "a feature and its lack": (UNDER % ('feature = "a"', 'not(feature = "a")'), DOUBTED),
    "the lack of two features": (UNDER % ('not(feature = "a")', 'not(feature = "b")'), UNDEFINED),
    "modules that choose themselves": ("mod a { #![cfg(unix)] } mod a { #![cfg(windows)] }", []),
    "a condition further in": ("mod a { mod b { #![cfg(x)] } } mod a {}", ["duplicate-definition"]),
    "a standard macro renamed": ("use assert as must; fn f() { must!(true) }", []),
    "a crate renamed": ("use absent as must;", ["missing-dependency"]),
    "a module named like a type": ("mod u8 {} fn f() -> u8 { u8::MAX }", []),
    "another module": ("mod byte {} fn f() -> u8 { byte::MAX }", UNDEFINED),
    "an empty type argument": ("enum Never {} " + EITHER % "Never", []),
    "another type argument": (EITHER % "u8", ["broken-call"]),
    "the trait's method": (f"{OWN} {WALK} fn f(a: A) {{ a.last(); }}", []),
    "not the trait's method": (f"{OWN} {WALK} fn f(a: A) {{ a.peel(); }}", ["broken-call"]),
    "no such trait": (f"{OWN} fn f(a: A) {{ a.last(); }}", ["broken-call"]),
    "a private method": (WRAPPED % "", []),
    "a public method": (WRAPPED % "pub", ["broken-call"]),
    "the crate's own name": (OWN_NAME % "A { b: 1 }", []),
    "a literal through that name": (OWN_NAME % "A {}", MISFIT),
    "a variant from a macro": (TABLE % ("", "K::ADD"), []),
    "a variant in the macro's rule": (TABLE % ("", "K::Other"), []),
    "a constant of that enum": (TABLE % ("impl K { const SUB: K = K::ADD; }", "K::SUB"), []),
    "a variant that no macro writes": (TABLE % ("", "K::SUB"), UNDEFINED),
    "a method from a macro": (FORWARDED % "fn g() {}", []),
    "one that is not built": (FORWARDED % "#[cfg(x)] fn h() {}", []),
    "one that the trait lacks": (FORWARDED % "#[inline] fn h() {}", UNDEFINED),
    "a type renamed": ("mod m { pub struct A; } use m::*; use A as B;", []),
    "an unsafe trait": ("unsafe trait T {} unsafe impl T for u8 {}", []),
    "a safe impl of it": ("unsafe trait T {} impl T for u8 {}", MISFIT),
    "a needless unsafe": ("trait T {} unsafe impl T for u8 {}", MISFIT),
    "a default argument": (GENERIC % "fn f(_: A<'_, u8>, _: A<u8, 2>, _: A<u8, { 1 + 1 }>) {}", []),
    "inferred arguments": (
        GENERIC % "impl<T> A<'_, T> { fn g(_: Self) {} } fn f(a: A<u8>) { A::g(a) }",
        [],
    ),
    "no argument": (GENERIC % "fn f(_: A<'_>) {}", MISFIT),
    "too many arguments": (
        GENERIC % "mod m { use super::A as B; fn f(_: B<u8, 1, 2>) {} }",
        MISFIT,
    ),
    "an alias's own count": (GENERIC % "type B = A<'static, u8>; fn f(_: B) {}", []),
    "not the alias's count": (GENERIC % "type B = A<'static, u8>; fn f(_: B<u8>) {}", MISFIT),
    "associated types": (
        "trait T<X> { type I; type J; } fn f(_: impl T<u8, I = u8, J: Copy>) {}",
        [],
    ),
    "a bound's arguments": ("trait T<X> {} fn f<Y>() where Y: T {}", MISFIT),
    "private to a glob": ("mod m { struct Result; } use m::*; fn f(_: Result<u8, u8>) {}", []),
    "a type for one build": ("struct A; #[cfg(x)] use self::A as Vec; fn f(_: Vec<u8>) {}", []),
    "two standard types": ("use std::fmt::Result; use std::io::Result;", TWICE),
    "two own types": (TWO % ("struct A {}", "enum A {}"), TWICE),
    "two functions": (TWO % ("fn A() {}", "fn A() {}"), TWICE),
    "a type and a function": (TWO % ("struct A {}", "fn A() {}"), []),
    "imported and declared": ("use std::fmt::Error; struct Error;", TWICE),
    "a module and its function": ("mod f { pub fn f() {} } use f::f;", []),
    "a derive and a trait": ("use std::prelude::v1::Debug; trait Debug {}", []),
    "a tried result": (TRIED % ("T", "g"), []),
    "what a tried result lacks": (TRIED % ("T", "len"), UNDEFINED),
    "an alias that wraps the result": (TRIED % ("Vec<T>", "len"), []),
}


@table(CASES)
def test_the_verdict(code, expected):
    assert in_crate(code) == expected


@pytest.mark.parametrize("name", CASES)
def test_the_compiler_agrees(tmp_path, name):
    code, expected = CASES[name]
    assert compiles(tmp_path, {"src/lib.rs": code}) == (expected in ([], DOUBTED))


@table({"2015": ("2015", []), "2018": ("2018", ["missing-dependency src/lib.rs:1"])})
def test_where_an_inline_module_s_import_starts(edition, expected):
    manifest = {"Cargo.toml": f'[package]\nname = "a"\nedition = "{edition}"\n'}
    code = "mod b { pub fn f() {} } mod c { use b::f; }\n"
    assert findings(manifest, {"src/lib.rs": code}) == expected


DERIVED = "#[cfg_attr(x, derive(kit::Pack))] struct Day; %s"
NARROWER = """trait T { fn g(); } impl<X> T for X { %s fn g() {} } struct A; impl T for A {}"""


@table(
    {
        "a crate's stand-in": ("#[cfg(doc)] mod kit {} fn f() { kit::g() }", []),
        "a module that always hides the crate": ("mod kit {} fn f() { kit::g() }", UNDEFINED),
        "no crate of that name": ("#[cfg(doc)] mod own {} fn f() { own::g() }", UNDEFINED),
        "specialization": ("#![feature(min_specialization)] " + NARROWER % "default", []),
        "no specialization": (NARROWER % "", ["broken-call"]),
        "another crate's derive": ("use kit::Error; use std::error::Error;", []),
        "a wrapped function": ("#[kit::command] fn f(a: u8) {} fn g() { f() }", []),
        "a known wrapper": ("#[pyfunction] fn f(a: u8) {} fn g() { f() }", MISFIT),
        "a wrapper under a condition": (
            "#[cfg_attr(x, tauri::command)] fn f(a: u8) { f() }",
            MISFIT,
        ),
        "what a wrapper adds": ("mod m { #[pyfunction] fn f() {} } use m::__pyfunction_f;", []),
        "no function": ('#[wasm_bindgen] extern "C" { type A; } fn f() { g() }', []),
        "a derive's type": (DERIVED % "#[cfg(x)] fn f(_: PackedDay) {}", []),
        "a derive's method": (DERIVED % "#[cfg(x)] fn f() { Day::pack() }", []),
        "that type in every build": (DERIVED % "fn f(_: PackedDay) {}", UNDEFINED),
        "no condition": (DERIVED % "#[cfg_attr(x, inline)] fn f(_: PackedDay) {}", UNDEFINED),
        "a type named otherwise": (DERIVED % "#[cfg(x)] fn f(_: Week) {}", UNDEFINED),
        "a try block": ("#![feature(try_blocks)] fn f() { dbg!(try { 1 }); }", []),
    }
)
def test_what_needs_a_dependency_or_a_nightly_compiler(code, expected):
    assert in_crate(code) == expected
