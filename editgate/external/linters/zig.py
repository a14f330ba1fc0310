from editgate.external.linters.spec import Linter, compiler_errors

_ERROR = r"^<stdin>:(?P<line>\d+):(?P<column>\d+): error: (?P<message>.*)"

LINTER = Linter(
    "zig",
    ("ast-check", "--color", "off"),
    lambda output: compiler_errors(output, _ERROR, "ast-check"),
    {"nb": "zig", "uv": "ziglang", "pipx": "ziglang", "brew": "zig"},
    programs=("zig", "python-zig"),
    on_stdin=True,
    version=("version",),
    format=("fmt", "--stdin"),
)
