"""Finds the one envelope in a model's reply. Markers count only at the cursor, never inside a body."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import islice

from editgate.errors import CannotCheck
from editgate.patches import apply_patch, dsml, json_calls, search_replace, tagged_calls, unified
from editgate.patches.calls import Call, operations_of
from editgate.patches.operations import MAX_CALLS, Operation, SearchReplace, malformed
from editgate.records import NamedTuple


class Envelope(NamedTuple):
    name: str
    opener: str
    read: Callable[[str, int, int], tuple[Sequence[Operation | Call], int]]
    """From the text, the end of the last envelope and this one's start, to its edits and its end."""
    repeats: bool = False


ENVELOPES = (
    Envelope("unified diff", unified.OPENER, unified.read),
    Envelope("`*** Begin Patch` envelope", apply_patch.OPENER, apply_patch.read),
    Envelope("SEARCH/REPLACE block", search_replace.OPENER, search_replace.read, repeats=True),
    Envelope("DSML envelope", dsml.OPENER, dsml.read),
    Envelope("`<tool_call>`", tagged_calls.OPENER, tagged_calls.read, repeats=True),
    Envelope("JSON tool call", json_calls.OPENER, json_calls.read),
)
_OPENERS = re.compile(
    "|".join(f"(?P<e{n}>{e.opener})" for n, e in enumerate(ENVELOPES)), re.MULTILINE
)
_FRAGMENT = r"(?m)</?[|｜]+(?:DSML|D?S?M?\s*\Z)|</tool_call>|<tool_call>\s*\Z|^\*\*\* (?:End Patch|(?:Add|Update|Delete) File:)|^>{5,9} REPLACE|^<{5,9}(?: S\w*)?\s*\Z"
_MAX_TRIES = 2 * MAX_CALLS


def parse(text: str) -> list[Operation]:
    if re.match(
        r"(?:\x1b\[\d*m)?(?:From|commit) [0-9a-f]{40}", text
    ):  # Its message may say anything.
        return list(unified.parse(text)[0])
    operations: list[Operation] = []
    first: Envelope | None = None
    at = end = blocks = 0
    for _ in range(_MAX_TRIES):
        found = _OPENERS.search(text, at)
        if found is None:
            if first:
                _refuse_fragments(text[end:])
            return _with_inherited_paths(operations)
        envelope = ENVELOPES[int((found.lastgroup or "")[1:])]
        if envelope.read is unified.read and first is None:
            return _only_a_diff(text)
        edits, after = envelope.read(text, end, found.start())
        if more := _operations(edits):
            if first and (first is not envelope or not envelope.repeats):
                raise _competing(first.name, envelope.name)
            _refuse_fragments(text[end : found.start()])
            first, end, blocks = envelope, after, blocks + 1
            operations += more
        at = max(after, found.end())
        if blocks > MAX_CALLS:
            break
    raise malformed(f"The reply holds more than {MAX_CALLS} edits; send fewer at a time")


def _operations(edits: Sequence[Operation | Call]) -> list[Operation]:
    return [
        operation
        for edit in edits
        for operation in (operations_of(edit, parse) if isinstance(edit, Call) else [edit])
    ]


def _only_a_diff(text: str) -> list[Operation]:
    updates, prose = unified.parse(text)
    for found in islice(_OPENERS.finditer(prose), _MAX_TRIES):
        other = ENVELOPES[int((found.lastgroup or "")[1:])]
        if other.read is unified.read:
            raise malformed("The reply holds diffs that are indented differently; align them")
        if _operations(other.read(prose, 0, found.start())[0]):
            raise _competing(ENVELOPES[0].name, other.name)
    return list(updates)


def _competing(one: str, other: str) -> CannotCheck:
    second = f"a second {other}" if one == other else f"also a {other}"
    return malformed(f"The reply holds a {one} and {second}, and only one can be meant; send one")


def _refuse_fragments(prose: str) -> None:
    if found := re.search(_FRAGMENT, prose):
        raise malformed(
            f"`{found[0].strip()}` lies outside the envelope and may be part of another edit; send one whole envelope"
        )


def _with_inherited_paths(operations: list[Operation]) -> list[Operation]:
    """A SEARCH/REPLACE block that names no file edits the previous block's."""
    path = ""
    for index, operation in enumerate(operations):
        if isinstance(operation, SearchReplace):
            path = operation.path or path
            if not path:
                raise malformed(
                    "The SEARCH/REPLACE block names no file; put the path on the line above it"
                )
            operations[index] = operation._replace(path=path)
    return operations
