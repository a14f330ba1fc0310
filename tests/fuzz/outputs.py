"""Targets: the type checkers that print plain text. The others print JSON."""

from editgate.external.checkers.go import output as go
from editgate.external.checkers.tsc import output as tsc

GO = """# a/b [a/b.test]
b/b.go:3:2: undefined: x
./c.go:10: not enough arguments in call to f
	have ()
note: module requires Go 1.99
"""
TSC = """src/a.ts(3,14): error TS2322: Type 'string' is not assignable to type 'number'.
error TS5083: Cannot read file '/project/base.json'.
src/b.ts
  Imported via "./b" from file 'src/a.ts' with packageId 'b'
"""


def go_output(_, text):
    for report in go.by_package([text]).values():
        assert all(diagnostic.path.endswith(".go") for diagnostic in go.errors_in(report))


def tsc_output(_, text):
    assert all(diagnostic.code.startswith("TS") for diagnostic in tsc.read(text, "/project").errors)


TARGETS = {"go-output": (go_output, [("", GO)]), "tsc-output": (tsc_output, [("", TSC)])}
