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


NARROWER = """trait T { fn g(); } impl<X> T for X { %s fn g() {} } struct A; impl T for A {}"""


@table(
    {
        "a crate's stand-in": ("#[cfg(doc)] mod kit {} fn f() { kit::g() }", []),
        "a module that always hides the crate": ("mod kit {} fn f() { kit::g() }", UNDEFINED),
        "no crate of that name": ("#[cfg(doc)] mod own {} fn f() { own::g() }", UNDEFINED),
        "specialization": ("#![feature(min_specialization)] " + NARROWER % "default", []),
        "no specialization": (NARROWER % "", ["broken-call"]),
        "a try block": ("#![feature(try_blocks)] fn f() { dbg!(try { 1 }); }", []),
    }
)
def test_what_needs_a_dependency_or_a_nightly_compiler(code, expected):
    assert in_crate(code) == expected
