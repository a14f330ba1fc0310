"""What an agent may write when the text that it replaces differs from the file's in white space."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from editgate.errors import CannotCheck, Unverifiable
from editgate.patches.applier import Applied, apply
from editgate.patches.document import Document, split_lines
from editgate.patches.operations import Operation, Replace, ReplaceLines, misfit
from editgate.patches.paths import Paths
from editgate.patches.replacing import occurrences

Shift = Callable[[str, str, str], tuple[str, str]]
"""From the first line in the file, the old text and the new: indentation to drop, and to add."""

# Agents differ, between versions too, in how they indent the new text.
_SHIFTS: tuple[Shift, ...] = (
    lambda found, old, new: (_indent(new), _indent(found)),
    lambda found, old, new: (_indent(old), _indent(found)),
    lambda found, old, new: ("", _indent(found)),
    lambda found, old, new: ("", ""),
)


def readings(operations: Sequence[Operation], target: Paths) -> list[Applied]:
    """Each result that the edit may have. There is none if it cannot be foreseen."""
    try:
        return [apply(operations, target)]
    except CannotCheck:
        pass
    try:
        results = [_apply_loosely(operations, target, shift) for shift in _SHIFTS]
    except (CannotCheck, Unverifiable):
        return []
    return [result for at, result in enumerate(results) if result not in results[:at]]


def _apply_loosely(operations: Sequence[Operation], target: Paths, shift: Shift) -> Applied:
    done: list[Operation] = []
    for operation in operations:
        if not isinstance(operation, Replace):
            done.append(operation)
            continue
        path = target.through_links(target.inside(operation.path))
        written = {name: after for name, _, after in apply(done, target).files}
        document = Document.of(written.get(path, target.tree.read(path)) or b"", path)
        exact = occurrences(document, operation.old)
        done += [operation] if exact else _placed(operation, document.lines, shift)
    return apply(done, target)


def _placed(edit: Replace, lines: list[str], shift: Shift) -> list[ReplaceLines]:
    """Last first, so that no replacement moves the lines of the next."""
    wanted = [text for line in split_lines(edit.old) if (text := "".join(line.split()))]
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    texts = ["".join(lines[number - 1].split()) for number in numbers]
    placed: list[ReplaceLines] = []
    for at in range(len(texts) if wanted else 0):
        if texts[at] == wanted[0] and texts[at : at + len(wanted)] == wanted:
            first, last = numbers[at], numbers[at + len(wanted) - 1]
            if placed and first <= placed[-1].last:
                continue
            drop, add = shift(lines[first - 1], edit.old, edit.new)
            new = (add + s.removeprefix(drop) if s.strip() else s for s in split_lines(edit.new))
            placed.append(ReplaceLines(edit.path, first, last, "".join(new)))
    if not placed or (len(placed) > 1 and not edit.every):
        raise misfit("The text to replace has no one place")
    return placed[::-1]


def _indent(text: str) -> str:
    line = next((line for line in split_lines(text) if line.strip()), "")
    return line[: len(line) - len(line.lstrip())]
