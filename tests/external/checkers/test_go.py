import os
import subprocess

import pytest

from tests.support import brief, need, need_file, table

MOD = {"go.mod": "module m\n\ngo 1.19\n"}
DAYS = "package a\n\nfunc Days() int { return 14 }\n"
TEXT = 'package a\n\nfunc Days() string { return "14" }\n'
USER = 'package b\n\nimport "m/a"\n\nvar Due int = a.Days()\n'
PAIR = MOD | {"a/a.go": DAYS, "b/b.go": USER}
OLD = "package a\n\n" + "".join(f'var V{n} int = ""\n' for n in range(12))
EMBED = 'package a\n\nimport "embed"\n\n//go:embed all:dist\nvar F embed.FS\n'
CGO = 'package a\n\n// #error compiled\nimport "C"\n\nfunc native() {}\n'
NOTE = "unverified go.mod"


@pytest.fixture(params=["system", "current"])
def go(request, monkeypatch):
    program = need("go") if request.param == "system" else need_file("go/bin/go")
    cache = subprocess.check_output([program, "env", "GOCACHE"], text=True).strip()
    monkeypatch.setenv("GOCACHE", cache)
    monkeypatch.setenv("PATH", f"{os.path.dirname(program)}{os.pathsep}{os.environ['PATH']}")


def outcome(repo, *options, checker="go"):
    report = repo.report("--types", *options)
    found = [line for line in brief(report["findings"]) if line.startswith(f"{checker}/")]
    return found + [
        f"unverified {f['path']}" for f in report["files"] if f["status"] == "unverified"
    ]


@table(
    {
        "sound": (PAIR, {"a/a.go": DAYS.replace("14", "21")}, []),
        "an old error moves": (MOD | {"a/o.go": OLD}, {"a/o.go": f"// Old.\n{OLD}"}, []),
        "a built folder is embedded": (PAIR | {".gitignore": "dist/\n"}, {"a/e.go": EMBED}, []),
        "a name may be generated": (
            MOD | {".gitignore": "*_gen.go\n"},
            {"a/a.go": "package a\n\ntype T int\nvar X = (<-make(chan T)).Made\n"},
            ["go/undefined? a/a.go:4", NOTE],
        ),
        "mending an error uncovers an old one": (
            PAIR | {"a/a.go": TEXT, "a/o.go": OLD},
            {"a/o.go": None},
            ["go/mismatch? b/b.go:5"],
        ),
        "an old error hides a dependant": (PAIR | {"a/o.go": OLD}, {"a/a.go": TEXT}, [NOTE]),
        "a module is not downloaded": (
            {"go.mod": MOD["go.mod"] + "require example.com/x v1.0.0\n"},
            {"a/a.go": 'package a\n\nimport _ "example.com/x"\n'},
            [NOTE],
        ),
        "an analyser warns": (
            PAIR,
            {"a/v.go": "package a\n\nfunc F(x int) {\n\tx = x\n}\n"},
            ["go/assign? a/v.go:4"],
        ),
        "a file is under a build tag": (PAIR, {"a/t.go": f"//go:build extra\n\n{OLD}"}, [NOTE]),
        "a package is for another system": (PAIR, {"c/c_plan9.go": OLD}, [NOTE]),
        "an unread file is untouched": (PAIR | {"a/o_plan9.go": OLD}, {"a/a.go": f"{DAYS}\n"}, []),
        "tests and their data are added": (
            PAIR,
            {
                "a/a_test.go": "package a\n",
                "a/x_test.go": "package a_test\n",
                "a/testdata/o.go": OLD,
            },
            [],
        ),
        "another package breaks": (PAIR, {"a/a.go": TEXT}, ["go/mismatch b/b.go:5"]),
        "an embedded folder is missing": (PAIR, {"a/e.go": EMBED}, ["go/load a/e.go:5"]),
        "imports form a cycle": (
            PAIR,
            {"a/c.go": 'package a\n\nimport _ "m/b"\n'},
            ["go/import-cycle a/a.go:1"],
        ),
        "a test breaks behind many old errors": (
            MOD | {"a/a.go": DAYS, "a/o.go": OLD, "a/z_test.go": "package a\nvar n int = Days()\n"},
            {"a/a.go": TEXT},
            ["go/mismatch a/z_test.go:2"],
        ),
        "a module that replaces it breaks": (
            MOD
            | {
                "a/a.go": DAYS,
                "b/b.go": USER,
                "b/go.mod": "module b\ngo 1.19\nrequire m v0.0.0\nreplace m => ../\n",
            },
            {"a/a.go": TEXT},
            ["go/mismatch b/b.go:5"],
        ),
        "a module of the workspace breaks": (
            PAIR | {"b/go.mod": "module b\ngo 1.19\n", "go.work": "go 1.19\nuse .\nuse ./b\n"},
            {"a/a.go": TEXT},
            ["go/mismatch b/b.go:5"],
        ),
    }
)
def test_change(before, after, expected, go, empty):
    empty.commit(before)
    empty.stage(after)
    assert outcome(empty) == expected


def test_ignored_files_come_from_the_disk(go, empty):
    empty.commit(MOD | {".gitignore": "/a/\n", "a/a.go": TEXT})
    empty.stage({"b/b.go": USER})
    assert outcome(empty) == ["go/mismatch b/b.go:5"]


def test_a_stale_generated_file_neither_blocks_nor_passes(go, empty):
    empty.commit(PAIR | {".gitignore": "/b/b.go\n", "b/doc.go": "package b\n"})
    empty.stage({"a/a.go": TEXT})
    assert outcome(empty) == [NOTE]


def test_a_range_is_not_judged_without_its_cgo_files(go, empty):
    empty.commit(MOD | {"a/c.go": CGO})
    empty.commit({"a/a.go": "package a\n\nfunc F() { native() }\n"})
    assert outcome(empty, "--range", "HEAD^..HEAD") == [NOTE]


def test_a_module_newer_than_the_compiler_is_not_blocked(go, empty):
    empty.commit({"go.mod": "module m\n\ngo 1.99\n"})
    empty.stage({"a/a.go": "package a\n\nvar X = min(1, 2)\n"})
    assert outcome(empty) in ([NOTE], ["go/undefined? a/a.go:3", NOTE])


def test_the_help_has_the_compiler_s_notes(go, empty):
    empty.commit(PAIR)
    empty.stage({"a/a.go": DAYS + "\nvar X = []func() int{Days}[0](1)\n"})
    assert "have (number); want ()" in empty.report("--types")["findings"][0]["help"]
