"""Changes that reach across files."""

from tests.support import findings, table

MOD = {"go.mod": "module x.io/m\n"}
EMPTY = "package a\n"
DEFINES = "package a\nfunc f() {}\n"
USES = "package a\nfunc g() { f() }\n"
MAIN = "package main\nfunc main() {}\n"
IMPORTS = 'package a\nimport "x.io/m/b"\nvar v = b.V\n'
EXPORTS = "package b\nvar V = 1\n"
CLIENT = 'package a\nimport "y.io/client"\nvar v = api.New()\n'
TWICE = 'package a\nimport "os"\nfunc f() { os.Exit(1) }\n\n\n\nfunc g() { os.Exit(2) }\n'


@table(
    {
        "a function moves": ({"a.go": USES + "func f() {}\n"}, {"a.go": USES, "b.go": DEFINES}),
        "no manifest, so files may be absent": ({}, {"a.go": USES}),
        "test data": (MOD, {"testdata/a.go": USES + 'func h() { a := "" }\n'}),
        "a generator whose output is not kept": (
            MOD | {"gen.go": "package a\n//go:generate make\n"},
            {"a.go": USES},
        ),
        "an ignored package": (MOD | {".gitignore": "/b/\n"}, {"a.go": IMPORTS}),
        "a required module under this one's path": (
            {"go.mod": "module x.io/m\nrequire (\n\tx.io/m/b v1.0.0 // indirect\n)\n"},
            {"a.go": IMPORTS},
        ),
        "one for each platform": (MOD | {"a_linux.go": DEFINES}, {"a_windows.go": DEFINES}),
        "one for each tag": (
            MOD | {"a.go": "//go:build a\n\n" + DEFINES},
            {"b.go": "//go:build !a\n\n" + DEFINES},
        ),
        "a folder of programs": (MOD | {"a.go": MAIN}, {"b.go": MAIN}),
        "an outside test package": (
            MOD | {"a.go": DEFINES},
            {"a_test.go": "package a_test\nfunc f() {}\n"},
        ),
        "an import still used far from the edit": (
            MOD | {"a.go": TWICE},
            {"a.go": TWICE.replace("os.Exit(1)", "println(1)")},
        ),
        "a variable that was named like an import's path goes": (
            MOD | {"a.go": CLIENT + "var client struct{ N int }\nvar n = client.N\n"},
            {"a.go": CLIENT},
        ),
        "a peer is named like an import's folder": (
            MOD
            | {"b/b.go": "package real\nvar V = 1\n", "c.go": "package a\nvar b struct{ N int }\n"},
            {"a.go": 'package a\nimport "x.io/m/b"\nvar v, n = real.V, b.N\n'},
        ),
        "an import that was unused already": (
            MOD | {"a.go": 'package a\nimport "os"\n'},
            {"a.go": 'package a\nimport "os"\nvar v = 1\n'},
        ),
        "another import loses its use": (
            MOD | {"a.go": 'package a\nimport "os"\nimport "io"\nvar v = io.EOF\n'},
            {"a.go": 'package a\nimport "os"\n'},
        ),
        "a repeat that was there already": (
            MOD | {"a.go": DEFINES, "b.go": DEFINES},
            {"b.go": DEFINES + "var v = 1\n"},
        ),
        "a peer that does not parse": (MOD | {"b.go": "package a\nfunc f( {\n"}, {"a.go": USES}),
    }
)
def test_innocent_changes(before, after):
    assert findings(before, after) == []


@table(
    {
        "removed, with no manifest": (
            {"a.go": USES, "b.go": DEFINES},
            {"b.go": EMPTY},
            "undefined-name a.go:2",
        ),
        "a standard package, with no manifest": (
            {},
            {"a.go": "package a\nvar v = os.Args\n"},
            "undefined-name a.go:2",
        ),
        "a local, with no manifest": (
            {"a.go": "package a\nfunc f() int {\nn := 1\nreturn n\n}\n"},
            {"a.go": "package a\nfunc f() int {\nreturn n\n}\n"},
            "undefined-name a.go:3",
        ),
        "removed by hand beside a generator": (
            MOD | {"a.go": USES + "//go:generate make\n", "b.go": DEFINES},
            {"b.go": EMPTY},
            "undefined-name a.go:2",
        ),
        "the last use of a library, with no manifest": (
            {"a.go": 'package a\nimport "y.io/api"\nvar v, w = api.A, peer.B\n'},
            {"a.go": 'package a\nimport "y.io/api"\nvar w = peer.B\n'},
            "unused-name a.go:2",
        ),
        "a peer is deleted": (
            MOD | {"a.go": USES, "b.go": DEFINES},
            {"b.go": None},
            "undefined-name a.go:2",
        ),
        "only a test declares it": (
            MOD | {"a_test.go": DEFINES},
            {"a.go": USES},
            "undefined-name a.go:2",
        ),
        "a peer's import is its own": (
            {"a.go": TWICE, "b.go": 'package a\nimport "os"\nvar v = os.Args\n'},
            {"b.go": "package a\nvar v = os.Args\n"},
            "dropped-import b.go:2",
        ),
        "a package is deleted": (
            MOD | {"a.go": IMPORTS, "b/b.go": EXPORTS},
            {"b/b.go": None},
            "broken-import a.go:2",
        ),
        "the module is renamed": (
            MOD | {"a.go": IMPORTS, "b/b.go": EXPORTS},
            {"go.mod": "module x.io/n\n"},
            "broken-import a.go:2",
        ),
        "across a workspace": (
            {
                "go.work": "use (\n\t./one\n\t./two\n)\n",
                "one/go.mod": "module x.io/one\n",
                "one/a.go": IMPORTS,
                "two/go.mod": "module x.io/m\n",
                "two/b/b.go": EXPORTS,
            },
            {"two/b/b.go": "package b\n"},
            "broken-import one/a.go:3",
        ),
        "a method in a third file": (
            MOD
            | {
                "a.go": "package a\ntype T int\ntype U struct{ T }\n",
                "b.go": "package a\nfunc (T) F() {}\n",
                "c.go": "package a\nfunc f(u U) { u.F() }\n",
            },
            {"b.go": "package a\nfunc (T) F(n int) {}\n"},
            "broken-call c.go:2",
        ),
        "defined again for one platform": (
            MOD | {"a.go": DEFINES},
            {"a_linux.go": DEFINES},
            "duplicate-definition a_linux.go:2",
        ),
    }
)
def test_guilty_changes(before, after, expected):
    assert findings(before, after) == [expected]


@table(
    {
        "by its ending": (".gitignore", "*_gen.go", []),
        "by a second extension": (".gitignore", "**/*.pb.go", []),
        "by its start": (".gitignore", "mock_*", []),
        "with any extension": (".gitignore", "zz_generated.*", []),
        "with a set of letters": (".gitignore", "*_[Gg]en.go", []),
        "by its path": (".gitignore", "/p/version.go", []),
        "in the package's own list": ("p/.gitignore", "version.go", []),
        "in another package": (".gitignore", "/q/*_gen.go", ["undefined-name p/a.go:2"]),
        "a file that is tracked": (".gitignore", "a.go", ["undefined-name p/a.go:2"]),
        "only tests": (".gitignore", "*_gen_test.go", ["undefined-name p/a.go:2"]),
        "taken back": (".gitignore", "*_gen.go\n!p/*", ["undefined-name p/a.go:2"]),
        "a stock list": (
            ".gitignore",
            "# *.go\n*.exe\ncoverage.*\n*.log*\n_testmain.go\n.env*\nvendor/",
            ["undefined-name p/a.go:2"],
        ),
    }
)
def test_a_name_that_an_ignored_file_could_declare(path, patterns, expected):
    before = MOD | {path: f"{patterns}\n", "p/a.go": EMPTY}
    assert findings(before, {"p/a.go": USES}) == expected


@table(
    {
        "an imported name": ({"b/b.go": "package b\n"}, {"a.go": IMPORTS}, []),
        "a package of nothing else": ({}, {"a.go": IMPORTS}, []),
        "a method": ({}, {"a.go": "package a\ntype T int\nfunc g(t T) { t.F() }\n"}, []),
        "output no longer kept": ({"a.go": USES, "a.pb.go": DEFINES}, {"a.pb.go": None}, []),
        "another file deleted": (
            {"a.go": USES, "b.go": DEFINES},
            {"b.go": None},
            ["undefined-name a.go:2"],
        ),
    }
)
def test_beside_ignored_output(before, after, expected):
    assert findings(MOD | {".gitignore": "*.pb.go\n"} | before, after) == expected


@table(
    {
        "second in a list": ("var e, f = 1, func() {}",),
        "in a group, with spaces": ("var (\n  f = func() {}\n)",),
        "in a group on one line": ("var (e = 1; f = func() {})",),
        "after a comment": ("func /* new */ f() {}",),
    }
)
def test_a_declaration_is_found_however_it_is_laid_out(code):
    assert findings(MOD | {"b.go": f"package a\n{code}\n"}, {"a.go": USES}) == []


def test_each_platform_is_read_for_its_declaration():
    before = MOD | {
        "b_linux.go": "package a\nfunc f(n int) {}\n",
        "b_windows.go": "package a\nfunc  f() {}\n",
    }
    assert findings(before, {"a.go": USES}) == []
