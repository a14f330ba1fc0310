from editgate.external.linters.spec import Linter, compiler_errors

_ERROR = r"(?:Parse|Fatal) error: +(?P<message>.*) in Standard input code on line (?P<line>\d+)"

LINTER = Linter(
    "php",
    ("-n", "-d", "display_errors=stderr", "-d", "log_errors=0", "-d", "short_open_tag=0", "-l"),
    lambda output: compiler_errors(output, _ERROR),
    {"nb": "php", "brew": "php"},
    on_stdin=True,
    newest_syntax="<?php $a |> f(...);\n",  # PHP 8.5
)
