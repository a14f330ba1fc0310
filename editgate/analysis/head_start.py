"""Sets the parser's child to work on a batch, while this process runs ruff and loads the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from editgate import limits
from editgate.analysis import modules, syntax_tree
from editgate.analysis.syntax import Syntax
from editgate.languages.spec import Language
from editgate.model.change import FileEdit
from editgate.system import isolation

_MOST_BYTES = limits.TREE_BYTES


def give(syntax: Syntax, edits: Sequence[FileEdit]) -> None:
    """These are guesses at what will be asked. A wrong one costs time and changes nothing."""
    if not isolation.can_get_ahead():
        return
    if sum(len(edit.before.data) + len(edit.after.data) for edit in edits) > _MOST_BYTES:
        return
    languages = ((edit, syntax.language(edit.after)) for edit in edits)
    isolation.get_ahead(
        [job for e, language in languages if language for job in _jobs(syntax, e, language)]
    )


def _jobs(syntax: Syntax, edit: FileEdit, language: Language) -> Iterator[isolation.Job]:
    parser = syntax.parser(edit.after)
    if parser is None:
        yield syntax_tree.job(syntax_tree.faults, language, edit.after.text)
    if language.symbols:
        old, new = modules.around_changes(edit)
        yield modules.job(edit.after, language, new, parser.usual_hints if parser else None)
        if not edit.added:
            yield modules.job(edit.before, language, old, None)
