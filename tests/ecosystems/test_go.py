import pytest

from tests.support import findings, need, table

MOD = "module example.com/shelf\n\ngo 1.19\n"
NEEDS = MOD + "\nrequire example.org/id v1.0.0\n"
MORE = NEEDS + "require example.org/when v1.0.0\n"
HASH = "h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="
SUM = f"example.org/id v1.0.0 {HASH}\nexample.org/id v1.0.0/go.mod {HASH}\n"
ID = {"id/go.mod": "module example.org/id\n\ngo 1.19\n", "id/id.go": "package id\n"}
REPLACE = "replace example.org/id => ./id\n"
WORK = "go 1.19\n\nuse (\n\t.\n\t./id\n)\n"
VENDOR = {
    "go.mod": NEEDS,
    "vendor/modules.txt": "# example.org/id v1.0.0\n## explicit\nexample.org/id\n",
    "vendor/example.org/id/id.go": "package id\n",
}
ERROR, WARNING = ["missing-dependency a.go:3"], ["missing-dependency? a.go:3"]


def uses(path):
    return f'package shelf\n\nimport _ "{path}"\n'


USE = {"a.go": uses("example.org/id")}
BUILT = {
    "standard library": ({"go.mod": MOD}, {"a.go": uses("net/http")}, []),
    "replaced by a folder": ({"go.mod": NEEDS + REPLACE, **ID}, USE, []),
    "newly required from a folder": (
        {"go.mod": MOD, "go.sum": "", **ID},
        {"go.mod": NEEDS + REPLACE, **USE},
        [],
    ),
    "in the workspace": ({"go.mod": MOD, "go.work": WORK, **ID}, USE, []),
    "replaced by another member": (
        {
            "go.work": "go 1.19\n\nuse .\nuse ./b\n",
            "go.mod": MOD,
            "go.sum": "",
            "b/go.mod": "module example.com/b\n\nreplace example.org/id => ../id\n",
            **ID,
        },
        {"go.mod": NEEDS, **USE},
        [],
    ),
    "vendored": (VENDOR, USE, []),
    "ignored file": ({"go.mod": MOD}, {"a.go": "//go:build ignore\n\n" + USE["a.go"]}, []),
    "list of tools": ({"go.mod": MOD}, {"a.go": "//go:build tools\n\n" + USE["a.go"]}, []),
    "test data": ({"go.mod": MOD}, {"testdata/a.go": USE["a.go"]}, []),
    "removed with its import": (
        {"go.mod": NEEDS + REPLACE, **ID, **USE},
        {"go.mod": MOD, "a.go": "package shelf\n"},
        [],
    ),
    "not required": ({"go.mod": MOD}, USE, ERROR),
    "a longer name": ({"go.mod": NEEDS + REPLACE, **ID}, {"a.go": uses("example.org/idx")}, ERROR),
    "replaced and not required": ({"go.mod": MOD + REPLACE, **ID}, USE, ERROR),
    "nested module": (
        {"go.mod": MOD, "id/go.mod": "module example.com/shelf/id\n", "id/id.go": "package id\n"},
        {"a.go": uses("example.com/shelf/id")},
        ERROR,
    ),
    "removed and still imported": ({"go.mod": NEEDS, "go.sum": SUM, **USE}, {"go.mod": MOD}, ERROR),
    "no checksum": (
        {"go.mod": MOD, "go.sum": ""},
        {"go.mod": NEEDS, **USE},
        ["missing-dependency go.mod:5"],
    ),
    "no checksum for the new version": (
        {"go.mod": NEEDS, "go.sum": SUM, **USE},
        {"go.mod": NEEDS.replace("v1.0.0", "v1.1.0")},
        ["missing-dependency go.mod:5"],
    ),
    "checksum of the code removed": (
        {"go.mod": NEEDS, "go.sum": SUM, **USE},
        {"go.sum": SUM.partition("\n")[2]},
        ["missing-dependency go.mod:5"],
    ),
    "not vendored": ({**VENDOR, **USE}, {"go.mod": MORE}, ["missing-dependency go.mod:6"]),
}


@table(BUILT)
def test_what_the_compiler_can_confirm(before, after, expected):
    assert findings(before, after) == expected


@pytest.mark.parametrize("name", BUILT)
def test_the_compiler_agrees(repo, name):
    before, after, expected = BUILT[name]
    repo.write(before | after)
    done = repo.run(need("go"), "list", "-deps", "./...", env={"GOPROXY": "off", "GOFLAGS": ""})
    assert bool(done.returncode) == bool(expected), done.err


@table(
    {
        "no manifest": ({}, USE, []),
        "manifest without a module": ({"go.mod": "nonsense\n"}, USE, []),
        "cgo": ({"go.mod": MOD}, {"a.go": 'package shelf\n\nimport "C"\n'}, []),
        "a newer standard library": ({"go.mod": MOD}, {"a.go": uses("future/thing")}, []),
        "package of a module": ({"go.mod": NEEDS}, {"a.go": uses("example.org/id/short")}, []),
        "vendored code": (VENDOR, {"vendor/example.org/id/a.go": uses("example.org/when")}, []),
        "required by a neighbour": (
            {"go.mod": MOD, "go.work": WORK, "id/go.mod": MORE.replace("shelf", "other")},
            {"a.go": uses("example.org/when")},
            [],
        ),
        "checksums in step": ({"go.mod": MOD, "go.sum": ""}, {"go.mod": NEEDS, "go.sum": SUM}, []),
        "checksums were behind": ({"go.mod": NEEDS, "go.sum": ""}, {"go.mod": MORE}, []),
        "no checksums kept": ({"go.mod": MOD}, {"go.mod": NEEDS, **USE}, []),
        "no checksum and no import": (
            {"go.mod": NEEDS, "go.sum": SUM},
            {"go.mod": MORE},
            ["missing-dependency? go.mod:6"],
        ),
        "indirect, before Go 1.17": (
            {"go.mod": MOD.replace("19", "16"), "go.sum": SUM},
            USE,
            WARNING,
        ),
        "workspace reaches outside": ({"go.mod": MOD, "go.work": "use .\nuse ../id\n"}, USE, []),
        "built with a tag": (
            {"go.mod": MOD},
            {"a.go": "//go:build slow\n\n" + USE["a.go"]},
            ["missing-dependency? a.go:5"],
        ),
        "built on a platform": (
            {"go.mod": MOD},
            {"a.go": "//go:build linux && !slow\n\n" + USE["a.go"]},
            ["missing-dependency a.go:5"],
        ),
        "only vendored": ({**VENDOR, "go.mod": MOD}, USE, WARNING),
        "left the workspace": (
            {"go.mod": MOD, "go.work": WORK, **ID, **USE},
            {"go.work": "go 1.19\n\nuse .\n"},
            ["broken-import a.go:3"],
        ),
    }
)
def test_other_situations(before, after, expected):
    assert findings(before, after) == expected
