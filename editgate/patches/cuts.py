"""Tells a diff that was cut off from one whose author, a model, cannot count."""

from __future__ import annotations

from editgate.patches.blobs import is_blob
from editgate.patches.document import Document
from editgate.patches.operations import Chunk, Update


def is_cut_off(update: Update, before: bytes, after: bytes) -> bool:
    if not update.new:
        return False
    if not update.chunks:
        return update.ends_mid_line and not update.old and not update.new_blob
    last = update.chunks[-1]
    old, new = last.missing
    short = min(old, new) >= 0 and old + new > 0
    if not (short or update.ends_mid_line) or is_blob(after, update.new_blob):
        return False
    has_context = bool(last.lines) and last.lines[-1][0] == " "
    if is_blob(before, update.old_blob):  # So git counted, and git makes no mistakes.
        if short:
            return update.ends_input or not has_context
        return last.missing == (0, 0) and not (has_context and _is_in_place(last, before))
    miscounted = min(old, new) < 0 or any(c.missing != (0, 0) for c in update.chunks[:-1])
    if miscounted or has_context or not update.ends_input:
        return False
    if not update.old:
        return bool(update.new_blob)
    if not old or (last.start or 0) + len(last.side("+")) + old > before.count(b"\n") + 1:
        return False
    # With equal numbers missing, only context may have been left out. But a program, which is
    # known by its right line number, would have ended its line.
    return old != new or (update.ends_mid_line and _is_in_place(last, before))


def _is_in_place(chunk: Chunk, data: bytes) -> bool:
    wanted = [line.rstrip() for line in chunk.side("+")]
    lines = Document.of(data).lines[chunk.start :][: len(wanted)]
    return [line.rstrip() for line in lines] == wanted
