"""The tree of modules, and the crates of a workspace."""

from tests.support import findings, table

PACKAGE = '[package]\nname = "shelf"\nedition = "2021"\n'
LIBRARY = {"Cargo.toml": PACKAGE, "src/lib.rs": "pub fn f() {}\n"}
WORKSPACE = {
    "Cargo.toml": '[workspace.dependencies]\nmy-kit = { path = "kit" }\n',
    "app/Cargo.toml": PACKAGE + "[dependencies]\nmy-kit.workspace = true\n",
    "app/src/main.rs": "use my_kit::f;\n",
    "kit/Cargo.toml": '[package]\nname = "my-kit"\n',
    "kit/src/lib.rs": "pub fn f() {}\n",
}


@table(
    {
        "no manifest": ({}, {"src/lib.rs": "mod a;\n"}, []),
        "conditional module": (LIBRARY, {"src/lib.rs": "#[cfg(x)]\nmod a;\n"}, []),
        "ignored module": (LIBRARY | {".gitignore": "a.rs\n"}, {"src/lib.rs": "mod a;\n"}, []),
        "built module": (LIBRARY | {"build.rs": "// made.rs\n"}, {"src/lib.rs": "mod made;\n"}, []),
        "path": (LIBRARY, {"src/lib.rs": '#[path = "b.rs"]\nmod a;\n', "src/b.rs": "\n"}, []),
        "inline parent": (LIBRARY, {"src/lib.rs": "mod a { mod b; }\n", "src/a/b.rs": "\n"}, []),
        "file in no crate": (LIBRARY, {"tests/ui/bad.rs": "fn f() { g() }\n"}, []),
        "2015 import": (
            {"Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": "mod b;\nenum E {}\n"},
            {"src/b.rs": "use E::*;\n"},
            [],
        ),
        "module's file deleted": (
            LIBRARY | {"src/lib.rs": "mod a;\n", "src/a/mod.rs": "\n"},
            {"src/a/mod.rs": None},
            ["broken-import src/lib.rs:1"],
        ),
        "a test uses the library": (
            LIBRARY | {"tests/a.rs": "fn g() { shelf::f() }\n"},
            {"src/lib.rs": "pub fn f(a: u8) {}\n"},
            ["broken-call tests/a.rs:1"],
        ),
        "another member uses it": (
            WORKSPACE,
            {"kit/src/lib.rs": "pub fn g() {}\n"},
            ["broken-import app/src/main.rs:1"],
        ),
    }
)
def test_modules(before, after, expected):
    assert findings(before, after) == expected


@table(
    {
        "ignored": ({".gitignore": "made.rs\n"}, []),
        "kept": ({"src/made.rs": "\n"}, ["undefined-name src/lib.rs:3"]),
    }
)
def test_a_method_that_another_module_could_declare(others, expected):
    code = "mod made;\npub struct Cart;\n"
    before = LIBRARY | others | {"src/lib.rs": code}
    assert findings(before, {"src/lib.rs": code + "fn f(c: Cart) { c.total(); }\n"}) == expected
