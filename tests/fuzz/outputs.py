"""Target: what a type checker prints. Only Go's parser of plain text can be called alone."""

from editgate.linters.checkers.go import output

REPORT = """# a/b [a/b.test]
b/b.go:3:2: undefined: x
./c.go:10: not enough arguments in call to f
	have ()
note: module requires Go 1.99
"""


def go_output(_, text):
    for report in output.by_package([text]).values():
        assert all(remark.path.endswith(".go") for remark in output.errors_in(report))


TARGETS = {"go-output": (go_output, [("", REPORT)])}
