"""Tells a diff that may have been cut off from one whose author, a model, cannot count."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.patches.blobs import is_blob
from editgate.patches.operations import Update


def sign_of_a_cut(
    update: Update, before: bytes, after: bytes, lines: Sequence[str], end: int
) -> str:
    """Why the diff may be cut off, if it may. Its last hunk ends before the old file's `lines[end]`."""
    if update.ending == "in a fence":
        return "its code fence is never closed"
    if not update.new or is_blob(after, update.new_blob):
        return ""
    is_open = update.ending != "closed"
    if not update.chunks:
        return "it has no hunk" * (is_open and not update.old and not update.new_blob)
    last = update.chunks[-1]
    old, new = last.missing
    is_short = min(old, new) >= 0 and old + new > 0
    if is_blob(before, update.old_blob) and (is_open or is_short):
        return "it does not give the result that its `index` line names"
    tag, text = last.lines[-1]
    below = lines[end:]
    # What is left of an indented line may look like an empty one, and then fit somewhere else.
    is_astray = not text.strip() and end - len(last.side("+")) != last.start
    if update.ending == "mid-line" and (tag != " " or is_astray) and text.endswith("\n"):
        return "its last line has no newline"
    if is_open and all(tag == " " for tag, _ in last.lines):
        return "its last hunk changes nothing"
    if not (is_open and is_short):
        return ""
    is_miscounted = (
        old > len(below)
        or any(chunk.missing != (0, 0) for chunk in update.chunks[:-1])
        # A hunk ends with a change only at the end of its file.
        or (not min(old, new) and old < len(below))
    )
    was_stripped = update.ending == "mid-line" and old == new and not "".join(below[:old]).strip()
    is_whole = tag == " " and (is_miscounted or was_stripped)
    return "" if is_whole else "its last hunk has fewer lines than its header counts"
