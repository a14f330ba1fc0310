"""Which of a file's snippets, such as its inline scripts, a change can be shown to have broken."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from editgate.languages.parsing import Syntax
from editgate.languages.spec import Inner
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.rules.parse_state import breakage


def failing_snippets(syntax: Syntax, edit: FileEdit) -> Iterator[tuple[FileEdit, Inner]]:
    """The edit of each changed snippet that fails, unless its template's tags may be the reason."""
    new, old = _snippets(syntax, edit.after), _snippets(syntax, edit.before)
    gone = [inner for key, inner in old.items() if key not in new]
    for inner in (inner for key, inner in new.items() if key not in old):
        if _sound_reading(syntax, edit.path, inner):
            continue
        former = _former(inner, gone)
        sound = former and _sound_reading(syntax, edit.path, former)
        before = former and (sound or syntax.source_of(edit.path, former))
        part = FileEdit(before, syntax.source_of(edit.path, inner))
        broken = breakage(syntax, part)
        # The project's oldest Python is not the one that runs a workflow's step.
        if any(diagnostic.stricter_rule == "version" for diagnostic in broken.syntax_errors):
            continue
        proved = former.guesses if former and sound else ()
        if Counter(inner.guesses) <= Counter(proved) or (
            inner.guesses_pair
            and (broken.state == "unbalanced" or _only_await_is_wrong(syntax, part.after))
        ):
            yield part, inner


def _snippets(syntax: Syntax, source: Source) -> dict[tuple[str, ...], Inner]:
    return {
        (inner.language, inner.text, *(other.text for other in inner.alternatives)): inner
        for inner in syntax.embedded(source)
        if inner.is_snippet
    }


def _sound_reading(syntax: Syntax, path: str, inner: Inner) -> Source | None:
    readings = {reading.text: reading for reading in (inner, *inner.alternatives)}
    sources = (syntax.source_of(path, reading) for reading in readings.values())
    return next((source for source in sources if syntax.syntax_errors(source) in ([], ())), None)


def _only_await_is_wrong(syntax: Syntax, source: Source) -> bool:
    """It parses with its stand-ins, so they fit, and a function lacks its `async`."""
    return all(
        diagnostic.parses and "`await`" in diagnostic.message
        for diagnostic in syntax.syntax_errors(source) or ()
    )


def _former(inner: Inner, gone: Sequence[Inner]) -> Inner | None:
    """The snippet that it most likely was before the change."""
    words = set(inner.text.split())

    def likeness(other: Inner) -> float:
        others = set(other.text.split())
        return len(words & others) / max(len(words | others), 1)

    alike = (other for other in gone if other.language == inner.language and likeness(other))
    return max(alike, key=likeness, default=None)
