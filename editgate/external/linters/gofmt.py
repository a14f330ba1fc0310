from editgate.external.linters.spec import Linter, compiler_errors

_ERROR = r"^(?P<path>.+?\.go):(?P<line>\d+):(?P<column>\d+): (?P<message>.*)"

# On stdin gofmt accepts fragments, so it is given files.
LINTER = Linter(
    "gofmt",
    ("-e", "-l"),
    lambda output: compiler_errors(output, _ERROR),
    {"nb": "go", "brew": "go"},
    newest_syntax="package a\n\nfunc (T) f[P any]() {}\n",  # Go 1.27
    version=(),
    format=("-e",),
)
