import pytest

from tests.support import findings, need, report_on, table

CARGO = '[package]\nname = "shelf"\nversion = "1.0.0"\nedition = "2021"\n'
LIB, USE = "src/lib.rs", "pub use due_date::Day;\n"
ENTRY = 'due-date = { path = "due" }\n'
DUE = {"due/Cargo.toml": CARGO.replace("shelf", "due-date"), "due/src/lib.rs": "pub struct Day;\n"}
LOCK = 'version = 4\n\n[[package]]\nname = "shelf"\nversion = "1.0.0"\n'
LOCKED = LOCK + '\n[[package]]\nname = "log"\nversion = "0.4.0"\n'
ERROR, WARNING = ["missing-dependency src/lib.rs:1"], ["missing-dependency? src/lib.rs:1"]


def crate(rest="", code=""):
    return {"Cargo.toml": CARGO + rest, LIB: code, **DUE}


def listing(entry, code=""):
    return crate(f"[dependencies]\n{entry}\n", code)


DEV, BUILD = (crate(f"[{kind}-dependencies]\n{ENTRY}") for kind in ("dev", "build"))
BUILT = {
    "listed": (listing(ENTRY), {LIB: USE}, []),
    "renamed": (
        listing('when = { path = "due", package = "due-date" }'),
        {LIB: "pub use when::Day;\n"},
        [],
    ),
    "library with its own name": (
        listing(ENTRY) | {"due/Cargo.toml": DUE["due/Cargo.toml"] + '[lib]\nname = "when"\n'},
        {LIB: "pub use when::Day;\n"},
        [],
    ),
    "patched by a library with its own name": (
        listing(f'due-date = "1"\n[patch.crates-io]\n{ENTRY}')
        | {"due/Cargo.toml": DUE["due/Cargo.toml"] + '[lib]\nname = "when"\n'},
        {LIB: "pub use when::Day;\n"},
        [],
    ),
    "a library with its own name loses an item": (
        listing(ENTRY, "pub use when::Day;\n")
        | {"due/Cargo.toml": DUE["due/Cargo.toml"] + '[lib]\nname = "when"\n'},
        {"due/src/lib.rs": "pub struct Week;\n"},
        ["broken-import src/lib.rs:1"],
    ),
    "the usual build script, asked for": (
        crate(f"build = true\n[build-dependencies]\n{ENTRY}"),
        {"build.rs": USE + "fn main() {}\n"},
        [],
    ),
    "development, in an example where a program would be": (
        crate(
            'autobins = false\n[[example]]\nname = "a"\npath = "src/main.rs"\n'
            f"[dev-dependencies]\n{ENTRY}"
        ),
        {"src/main.rs": USE + "fn main() {}\n"},
        [],
    ),
    "from a workspace that is named": (
        crate('workspace = "all"\n[dependencies]\ndue-date.workspace = true\n')
        | {
            "all/Cargo.toml": '[workspace]\nmembers = [".."]\n[workspace.dependencies]\n'
            'due-date = { path = "../due" }\n',
            "due/Cargo.toml": DUE["due/Cargo.toml"] + 'workspace = "../all"\n',
        },
        {LIB: USE},
        [],
    ),
    "for a platform": (crate(f"[target.'cfg(all())'.dependencies]\n{ENTRY}"), {LIB: USE}, []),
    "from the workspace": (
        listing(f"due-date.workspace = true\n[workspace.dependencies]\n{ENTRY}"),
        {LIB: USE},
        [],
    ),
    "sysroot": (crate(), {LIB: "extern crate alloc;\npub use core::mem;\n"}, []),
    "its own library": (crate("", "pub struct A;\n"), {"tests/a.rs": "use shelf::A;\n"}, []),
    "development, in tests": (DEV, {"tests/a.rs": USE}, []),
    "development, in a test module": (DEV, {LIB: f"#[cfg(test)]\nmod tests {{ {USE} }}\n"}, []),
    "development, in a test file": (DEV, {LIB: "#[cfg(test)]\nmod a;\n", "src/a.rs": USE}, []),
    "development, in a test": (DEV, {LIB: "#[test]\nfn a() { let _ = due_date::Day; }\n"}, []),
    "build script": (BUILD, {"build.rs": USE + "fn main() {}\n"}, []),
    "module through a glob": (
        crate(),
        {LIB: "mod a { pub struct B; }\nmod c { use super::*; use a::B; }\n"},
        [],
    ),
    "module made by a macro": (
        crate(),
        {LIB: "macro_rules! m { () => { mod a { pub struct B; } } }\nm!();\nuse a::B;\n"},
        [],
    ),
    "macro imported by name": (crate(), {LIB: "macro_rules! m { () => {} }\nuse m;\n"}, []),
    "renamed at the root": (
        listing(ENTRY, "extern crate due_date as when;\nmod a;\n") | {"src/a.rs": ""},
        {"src/a.rs": "use when::Day;\n"},
        [],
    ),
    "tool attribute": (crate(), {LIB: "#[rustfmt::skip]\nfn a() -> u8 { u8::MAX }\n"}, []),
    "file in no crate": (crate(), {"samples/a.rs": USE}, []),
    "never configured": (crate(), {LIB: f"#[cfg(any())] {USE}"}, WARNING),
    "imported": (crate(), {LIB: USE}, ERROR),
    "imported whole": (crate(), {LIB: "use due_date;\n"}, ERROR),
    "glob": (crate(), {LIB: "use due_date::prelude::*;\n"}, ERROR),
    "absolute": (crate(), {LIB: "use ::due_date::Day;\n"}, ERROR),
    "extern crate": (crate(), {LIB: "extern crate due_date;\n"}, ERROR),
    "path in a body": (crate(), {LIB: "fn a() { due_date::today(); }\n"}, ERROR),
    "macro in a body": (crate(), {LIB: "fn a() { let _ = due_date::day!(); }\n"}, ERROR),
    "macro as a statement": (crate(), {LIB: "fn a() { log::info!(); log::warn!(); }\n"}, ERROR),
    "item named like its crate": (crate(), {LIB: "use anyhow::anyhow;\n"}, ERROR),
    "removed from the workspace's list": (
        {
            **listing("due-date.workspace = true"),
            "Cargo.toml": f'[workspace]\nmembers = ["a"]\n[workspace.dependencies]\n{ENTRY}',
            "a/Cargo.toml": CARGO + "[dependencies]\ndue-date.workspace = true\n",
            "a/src/lib.rs": USE,
        },
        {"Cargo.toml": '[workspace]\nmembers = ["a"]\n'},
        ["missing-dependency a/src/lib.rs:1"],
    ),
    "attribute": (crate(), {LIB: "#[tokio::main]\nasync fn a() {}\n"}, ERROR),
    "derive": (crate(), {LIB: "#[derive(serde::Serialize)]\nstruct A;\n"}, ERROR),
    "in a test module": (crate(), {LIB: f"#[cfg(test)] mod tests {{ {USE} }}\n"}, ERROR),
    "only in the workspace's list": (
        crate(f"[workspace.dependencies]\n{ENTRY}"),
        {LIB: USE},
        ERROR,
    ),
    "development, in the library": (DEV, {LIB: USE}, ERROR),
    "build, in the library": (BUILD, {LIB: USE}, ERROR),
    "removed and still used": (
        listing(ENTRY, "fn a() { let _ = due_date::Day; }\n"),
        {"Cargo.toml": CARGO},
        ERROR,
    ),
    "moved to development": (listing(ENTRY, USE), {"Cargo.toml": DEV["Cargo.toml"]}, ERROR),
    "import of a module dropped": (
        crate("", "use std::sync::mpsc;\nfn a() { mpsc::channel::<u8>(); }\n"),
        {LIB: "fn a() { mpsc::channel::<u8>(); }\n"},
        ["dropped-import src/lib.rs:1"],
    ),
}


@table(BUILT)
def test_what_the_compiler_can_confirm(before, after, expected):
    assert findings(before, after) == expected


@pytest.mark.parametrize("name", BUILT)
def test_the_compiler_agrees(repo, name):
    before, after, expected = BUILT[name]
    repo.write(before | after)
    done = repo.run(need("cargo"), "check", "--offline", "--all-targets")
    assert bool(done.returncode) == any("?" not in finding for finding in expected), done.err


@table(
    {
        "no manifest": ({}, {LIB: USE}, []),
        "optional": (listing('due-date = { version = "1", optional = true }'), {LIB: USE}, []),
        "library named unlike its package": (listing('md-5 = "1"'), {LIB: "use md5::Md5;\n"}, []),
        "compiler's own crate": (crate(), {LIB: "extern crate rustc_ast;\n"}, []),
        "module from a foreign glob": (
            listing('a = "1"'),
            {LIB: "use a::*;\nfn b() { c::d(); }\n"},
            [],
        ),
        "module from a derive": (
            listing('a = "1"'),
            {LIB: "#[derive(a::Query)]\nstruct MyQuery;\nuse my_query::Data;\n"},
            [],
        ),
        "import beside a foreign glob": (listing('a = "1"'), {LIB: USE + "use a::*;\n"}, WARNING),
        "beside an attribute macro": (
            listing('a = "1"'),
            {LIB: USE + "#[a::b]\nmod c {}\n"},
            WARNING,
        ),
        "unused dependency from git": (listing('a = { git = "a" }'), {LIB: USE}, WARNING),
        "sibling of a listed crate": (listing('serde = "1"'), {LIB: "use serde_json::A;\n"}, ERROR),
        "lookalike is used by its own name": (
            listing('serde_json = "1"'),
            {LIB: "use serde::A;\nuse serde_json::B;\n"},
            ERROR,
        ),
        "lock in step": (
            {**crate(), "Cargo.lock": LOCK},
            {**listing('log = "1"'), "Cargo.lock": LOCKED},
            [],
        ),
        "lock was behind": (
            {**listing('a = "1"'), "Cargo.lock": LOCK},
            listing('a = "1"\nb = "1"'),
            [],
        ),
        "locked under its package's name": (
            {**crate(), "Cargo.lock": LOCKED},
            listing('a = { version = "1", package = "log" }'),
            [],
        ),
        "lock of another package": (
            {**crate(), "Cargo.lock": LOCK},
            {"due/Cargo.toml": listing('log = "1"')["Cargo.toml"]},
            [],
        ),
        "lock left behind": (
            {**crate(), "Cargo.lock": LOCK},
            listing('log = "1"'),
            ["missing-dependency? Cargo.toml:6"],
        ),
        "workspace's lock left behind": (
            {**crate('[workspace]\nmembers = ["due"]\n'), "Cargo.lock": LOCK},
            {"due/Cargo.toml": listing('log = "1"')["Cargo.toml"]},
            ["missing-dependency? due/Cargo.toml:6"],
        ),
        "dropped from the lock": (
            {**listing('log = "1"'), "Cargo.lock": LOCKED},
            {"Cargo.lock": LOCK},
            ["missing-dependency? Cargo.toml:6"],
        ),
    }
)
def test_other_situations(before, after, expected):
    assert findings(before, after) == expected


def test_a_lock_file_from_the_future_gives_only_a_note():
    report = report_on({**crate(), "Cargo.lock": LOCK.replace("4", "9")}, listing('log = "1"'))
    assert not report.findings
    assert [note.split()[0] for note in report.notes] == ["Cargo.lock"]
