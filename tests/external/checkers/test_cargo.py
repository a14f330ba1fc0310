from pathlib import Path

import pytest

from editgate.system.places import cache_folder
from tests.external.checkers.test_go import outcome
from tests.support import need, table


def manifest(name, more=""):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{more}'


DAYS = "pub fn days() -> u32 { 14 }\n"
TEXT = 'pub fn days() -> &\'static str { "14" }\n'
USER = "pub fn due() -> u32 { a::days() }\n"
OLD = 'pub fn old() -> u32 { "" }\n'
ONE = {"Cargo.toml": manifest("a"), "src/lib.rs": DAYS}
DEPENDANT = {
    "b/Cargo.toml": manifest("b", '[dependencies]\na = { path = ".." }\n'),
    "b/src/lib.rs": USER,
}
BOTH = ONE | DEPENDANT | {"Cargo.toml": manifest("a", '[workspace]\nmembers = ["b"]\n')}
MACRO = "macro_rules! m { () => { let _: u32 = days(); } }\npub fn f() {\n    m!();\n}\n"
BARE = {"Cargo.toml": manifest("a", '[profile.dev]\npanic = "abort"\n'), "src/lib.rs": ""}
FIRMWARE = (
    "#![no_std]\n#![no_main]\n#[panic_handler]\n"
    "fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }\n"
)
GATED = {
    "Cargo.toml": manifest("a", "[features]\nextra = []\n"),
    "src/lib.rs": '#[cfg(feature = "extra")]\nmod extra;\n#[path = "a b.rs"]\nmod usual;\n',
    "src/extra.rs": "",
    "src/a b.rs": "",
}
ASKING = '#![cfg(feature = "extra")]\n'
NOTE = "unverified Cargo.toml"


@pytest.fixture(autouse=True)
def _cargo():
    need("cargo")


@table(
    {
        "sound": (BOTH, {"src/lib.rs": DAYS.replace("14", "21")}, []),
        "an old error moves": (ONE | {"src/lib.rs": OLD}, {"src/lib.rs": DAYS + OLD}, [NOTE]),
        "a benchmark needs nightly": (ONE, {"benches/b.rs": "#![feature(test)]\n"}, [NOTE]),
        "a no_std program": (BARE, {"src/main.rs": FIRMWARE}, []),
        "a second panic handler": (
            BARE,
            {"src/main.rs": FIRMWARE.replace("#![no_std]", "")},
            ["cargo/E0152 src/main.rs:4"],
        ),
        "a denied lint warns": (
            ONE,
            {"src/lib.rs": "#![deny(warnings)]\nfn idle() {}\n"},
            ["cargo/dead_code? src/lib.rs:2"],
        ),
        "an old error hides a dependant": (
            BOTH | {"src/lib.rs": DAYS + OLD},
            {"src/lib.rs": TEXT + OLD},
            [NOTE],
        ),
        "mending an error uncovers an old one": (
            BOTH | {"src/lib.rs": TEXT + OLD},
            {"src/lib.rs": TEXT},
            ["cargo/E0308? b/src/lib.rs:1", NOTE],
        ),
        "a build script fails": (ONE, {"build.rs": "fn main() { panic!() }\n"}, [NOTE]),
        "a crate is not downloaded": (
            ONE,
            {"Cargo.toml": manifest("a", '[dependencies]\nabsent = "99"\n')},
            [NOTE],
        ),
        "an included file is ignored": (
            ONE | {".gitignore": "*.bin\n"},
            {"src/lib.rs": 'pub const B: &[u8] = include_bytes!("made.bin");\n'},
            [NOTE],
        ),
        "a module is under a feature": (GATED, {"src/extra.rs": OLD}, [NOTE]),
        "a test asks for a feature": (GATED, {"tests/t.rs": ASKING + OLD}, [NOTE]),
        "a comment or an inner module does": (
            GATED,
            {"tests/t.rs": f"// {ASKING}mod m {{ {ASKING} }}\n"},
            [],
        ),
        "an unread module is untouched": (GATED, {"src/a b.rs": DAYS}, []),
        "each kind of target is read": (
            BOTH
            | {
                "b/Cargo.toml": manifest("library", "[lib]\nproc-macro = true\n"),
                "b/src/lib.rs": "",
            },
            dict.fromkeys(
                ["build.rs", "src/main.rs", "examples/e.rs", "tests/t.rs", "b/src/lib.rs"],
                "fn main() {}\n",
            ),
            [],
        ),
        "a member breaks": (BOTH, {"src/lib.rs": TEXT}, ["cargo/E0308 b/src/lib.rs:1"]),
        "a package outside the workspace breaks": (
            ONE | DEPENDANT,
            {"src/lib.rs": TEXT},
            ["cargo/E0308 b/src/lib.rs:1"],
        ),
        "a test breaks": (
            ONE | {"tests/t.rs": USER},
            {"src/lib.rs": TEXT},
            ["cargo/E0308 tests/t.rs:1"],
        ),
        "a macro's call breaks": (
            ONE | {"src/lib.rs": DAYS + MACRO},
            {"src/lib.rs": TEXT + MACRO},
            ["cargo/E0308 src/lib.rs:4"],
        ),
    }
)
def test_change(before, after, expected, empty):
    empty.commit(before)
    empty.stage(after)
    assert outcome(empty, checker="cargo") == expected
    assert not (empty.path / "Cargo.lock").exists()


def test_no_answer_is_stale(empty):
    empty.commit(BOTH)
    for text, expected in [(TEXT, ["cargo/E0308 b/src/lib.rs:1"]), (f"{DAYS}\n", [])] * 2:
        empty.stage({"src/lib.rs": text})
        assert outcome(empty, checker="cargo") == expected


def test_the_setting_alone_runs_no_cargo(empty):
    empty.commit(BOTH | {".editgate.toml": "types = true\n"})
    empty.stage({"src/lib.rs": TEXT})
    assert "`editgate install --trust-project`" in empty.editgate("check").out
    empty.git("config", "editgate.trustProject", "true")
    assert empty.findings() == ["cargo/E0308 b/src/lib.rs:1"]


def test_a_range_needs_trust(empty):
    empty.commit(BOTH)
    empty.commit({"src/lib.rs": TEXT})
    options = ("--range", "HEAD^..HEAD")
    assert "--trust-project" in empty.editgate("check", "--types", *options).out
    assert outcome(empty, *options, checker="cargo") == [NOTE]
    assert outcome(empty, *options, "--trust-project", checker="cargo") == [
        "cargo/E0308 b/src/lib.rs:1"
    ]


def test_a_damaged_build_is_made_again(empty):
    empty.commit(BOTH)
    empty.stage({"b/src/lib.rs": f"{USER}\n"})
    assert outcome(empty, checker="cargo") == []
    built = list(Path(cache_folder()).rglob("*.rmeta"))
    assert built
    for file in built:
        file.write_bytes(b"damaged")
    empty.stage({"b/src/lib.rs": f"{USER}\n\n"})
    assert outcome(empty, checker="cargo") == []


def test_an_untouched_crate_is_not_built_again(empty):
    empty.commit(BOTH | {"build.rs": 'fn main() { println!("cargo:rerun-if-changed=build.rs") }\n'})
    times = []
    for ending in ("\n", "\n\n"):
        empty.stage({"b/src/lib.rs": USER + ending})
        assert outcome(empty, checker="cargo") == []
        times.append({p: p.stat().st_mtime_ns for p in Path(cache_folder()).rglob("liba-*.rmeta")})
    assert times[0] == times[1] != {}


def test_the_help_has_the_compiler_s_notes(empty):
    empty.commit(BOTH)
    empty.stage({"src/lib.rs": TEXT})
    help = empty.report("--types")["findings"][0]["help"]
    assert "because of return type (b/src/lib.rs:1)" in help
    assert "`rustc --explain E0308`" in help
