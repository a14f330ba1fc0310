"""The scripts that the steps of GitHub's workflows and composite actions run."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.languages.located import Text, from_yaml, leaves, texts
from editgate.languages.python import LANGUAGE as PYTHON
from editgate.languages.shell import LANGUAGE as SHELL
from editgate.languages.snippets import STAND_IN, Piece, spliced
from editgate.languages.spec import Inner, Language
from editgate.model.documents import dig, items, values
from editgate.model.source import Source

_SHELLS = {"bash": SHELL, "sh": SHELL, "python": PYTHON, "python3": PYTHON}
_EXPRESSION = r"\$\{\{(?:'[^']*+'|[^'{}])*+\}\}"


def scripts(source: Source) -> Iterator[Inner]:
    document = from_yaml(source.text)
    yield from _of_steps(source, dig(document, "runs", "steps"), "")
    for job in values(dig(document, "jobs")):
        named = dig(job, "defaults", "run", "shell") or dig(document, "defaults", "run", "shell")
        yield from _of_steps(source, dig(job, "steps"), named or "bash" * _runs_on_unix(job))


def _runs_on_unix(job: object) -> bool:
    """Elsewhere the default shell may be PowerShell."""
    labels = dig(job, "runs-on")
    labels = texts(dig(labels, "labels") or labels)
    if len(labels) == 1 and (key := re.fullmatch(r"\$\{\{\s*matrix\.([\w-]+)\s*\}\}", labels[0])):
        matrix = dig(job, "strategy", "matrix")
        rows = [matrix, *items(dig(matrix, "include") or [])]
        choices = [label for row in rows for label in leaves(dig(row, key[1]))]
        is_written_out = all(isinstance(row, dict) for row in rows)
        return is_written_out and bool(choices) and all(map(_is_unix, choices))
    return any(map(_is_unix, labels))


def _is_unix(label: str) -> bool:
    return "${{" not in label and re.search(r"(?i)ubuntu|linux|macos", label) is not None


def _of_steps(source: Source, steps: object, default: object) -> Iterator[Inner]:
    for step in items(steps):
        for part in items(dig(step, "parallel") or step):
            program = str(dig(part, "shell") or default).partition(" ")[0].rpartition("/")[2]
            script = dig(part, "run")
            if program in _SHELLS and isinstance(script, Text):
                yield _filled(source, script, _SHELLS[program])


def _filled(source: Source, script: Text, language: Language) -> Inner:
    """The script with a name in place of each `${{ }}`."""
    pieces: list[Piece] = []
    expressions, done, length = [], 0, 0
    for found in re.finditer(_EXPRESSION, script):
        pieces += [(done, script[done : found.start()]), (found.start(), STAND_IN)]
        length += found.start() - done + len(STAND_IN)
        expressions.append((length - len(STAND_IN), found[0]))
        done = found.end()
    written = Source.of(source.path, str(script))
    inner = spliced(written, language.name, [*pieces, (done, script[done:])])
    guesses: tuple[str, ...] = ()
    if expressions and language.lexicon:
        masked = language.lexicon.mask(inner.text)
        guesses = tuple(
            tag
            for at, tag in expressions
            if not (masked.span_around(at) or inner.text[at - 1] == "=")
        )

    def place(line: int, column: int) -> tuple[int, int]:
        assert inner.place
        line, column = inner.place(line, column)
        first, start = source.position(script.at)
        style = source.text[script.at : script.at + 1]
        # Only a literal block keeps its lines. YAML folds those of any other scalar.
        outer = first + (line if style == "|" else style == ">")
        margin = source.line(outer).rfind(written.line(line))
        return outer, margin + column if margin >= 0 else start if outer == first else 1

    return inner._replace(place=place, guesses=guesses)
