"""Keys that a change left twice in one mapping of a data file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from editgate.languages.parsing import Syntax
from editgate.languages.spec import RepeatedKey
from editgate.model.change import FileEdit
from editgate.model.report import Cause
from editgate.model.source import Source


def newly_repeated(
    syntax: Syntax, edit: FileEdit, repeated_in: Callable[[Source], Sequence[RepeatedKey]]
) -> Iterator[tuple[RepeatedKey, Cause]]:
    repeats = repeated_in(edit.after)
    if not repeats or not syntax.parses(edit.before):
        return
    old = repeated_in(edit.before) if syntax.language(edit.before) else ()
    more = Counter(key.name for key in repeats) - Counter(key.name for key in old)
    causes = ((key, _cause(edit, key)) for key in repeats if key.name in more)
    yield from ((key, cause) for key, cause in causes if cause)


def _cause(edit: FileEdit, key: RepeatedKey) -> Cause | None:
    """One of the two was written, or what kept them apart was changed."""
    written = edit.cause(key.line) or edit.cause(key.first_line)
    between = (hunk.after.start for hunk in edit.hunks)
    line = next((line for line in between if key.first_line < line <= key.line), None)
    return written or (edit.cause_near(line) if line else None)
