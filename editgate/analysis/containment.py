"""Proves from the statements that an edit touched that it broke no name, import or call.

Most edits are of that kind, and parsing both sides of their files whole is most of a check.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from editgate import languages, limits
from editgate.errors import Unverifiable
from editgate.index.reading import Reading
from editgate.index.symbols import Import
from editgate.languages.spec import Assumed, Excerpt, Excerpts
from editgate.model.change import FileEdit
from editgate.syntax import pool, questions

if TYPE_CHECKING:
    from editgate.languages.parsing import Syntax


def is_contained(syntax: Syntax, edit: FileEdit, is_in_tree: Callable[[Import], bool]) -> bool:
    """False only means that the file must be read whole."""
    excerpts = syntax.excerpts(edit)
    if excerpts is None:
        surveyed = syntax.surveyed(edit)
        return surveyed is not None and surveyed.is_contained
    if excerpts.pairs is None or not syntax.parses(edit.after):
        return False
    if not excerpts.hints_agree(syntax.hints(edit.before), syntax.hints(edit.after)):
        return False
    if not excerpts.pairs:
        return True
    if edit not in syntax.compared:
        question, arguments, seconds = job(syntax, edit, excerpts)
        try:
            syntax.compared[edit] = pool.call(question, *arguments, seconds=seconds)
        except Unverifiable:
            return False
    assumed = syntax.compared[edit]
    return isinstance(assumed, Assumed) and excerpts.allows(assumed, is_in_tree)


def compare_together(syntax: Syntax, edits: Sequence[FileEdit]) -> None:
    """In a large batch, a call to the child for each file costs as much as the comparing."""
    jobs = {
        edit: job(syntax, edit, excerpts)
        for edit in edits
        if (excerpts := syntax.excerpts(edit)) and excerpts.pairs
    }
    if jobs:
        questions = [arguments for _, arguments, _ in jobs.values()]
        seconds = 2 * max(seconds for _, _, seconds in jobs.values())
        with suppress(Unverifiable):  # Each is then tried alone.
            answers = pool.call(_compare_each, questions, seconds=seconds)
            syntax.compared |= zip(jobs, answers, strict=True)


def _compare_each(questions: Sequence[Any]) -> list[Assumed | None]:
    return [_compare(*question) for question in questions]


def job(syntax: Syntax, edit: FileEdit, excerpts: Excerpts) -> pool.Job:
    language, pairs = syntax.language(edit.after), tuple(excerpts.pairs or ())
    assert language
    size = sum(len(text) for pair in pairs for text in pair)
    return _compare, (language.name, edit.path, pairs), limits.parse_seconds(size)


def _compare(language: str, path: str, pairs: tuple[Excerpt, ...]) -> Assumed | None:
    """Runs in the parser's child process."""
    symbols = languages.named(language).symbols
    assert symbols
    assert symbols.shortcut
    fresh: set[str] = set()
    built_in: set[str] = set()
    for pair in pairs:
        if max(map(len, pair)) > limits.TREE_BYTES:
            return None
        parsed = (questions.parsed(language, text) for text in pair)
        old, new = ((root, Reading(path, data, [(0, len(data))])) for root, data in parsed)
        is_sound = not (old[0].has_error or new[0].has_error)
        assumed = symbols.shortcut.compare(old, new) if is_sound else None
        if assumed is None:
            return None
        fresh |= assumed.fresh
        built_in |= assumed.built_in
    return Assumed(frozenset(fresh), frozenset(built_in))
