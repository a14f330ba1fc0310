"""What one update makes of one file's bytes."""

from __future__ import annotations

from editgate.errors import CannotCheck
from editgate.patches import binary
from editgate.patches.blobs import is_applied, is_blob, proved_result
from editgate.patches.cuts import is_cut_off
from editgate.patches.document import Document
from editgate.patches.operations import Update, misfit
from editgate.patches.replacing import not_found


class Doubtful(CannotCheck):
    """The patch is cut off or fits in both directions, so no other reading of it may be tried."""


def updated(path: str, data: bytes, update: Update, *, loose: bool) -> bytes | None:
    """None if a binary patch does not tell."""
    if update.old and is_applied(data, update):
        raise misfit(f"{path} already holds this change; leave it out of the patch")
    if update.binary:
        fits = not update.old or is_blob(data, update.old_blob)
        return binary.result_of(update.binary[0], data, path) if fits else None
    result = proved_result(data, update) if update.chunks else data
    if result is None:
        result = _placed(path, data, update, loose)
    if is_cut_off(update, data, result):
        raise Doubtful(
            "patch",
            f"The diff of {path} stops short of what its header promises, so it was cut off; "
            "send it whole, or correct its counts and drop its `index` line.",
        )
    return result


def _placed(path: str, data: bytes, update: Update, loose: bool) -> bytes:
    from editgate.patches.chunks import Misfit, Repeated, apply_chunks

    document = Document.of(data)
    # A diff that shows the mark decides what becomes of it. Any other edit leaves it alone.
    if (
        document.has_mark
        and document.encoding == "utf-8"
        and any(
            chunk.start is not None and "".join(chunk.side("+")[:1]).startswith("\ufeff")
            for chunk in update.chunks
        )
    ):
        document = Document("\ufeff" + document.text)
    chunks = [
        c._replace(lines=[(tag, document.adopt(text)) for tag, text in c.lines])
        for c in update.chunks
    ]
    try:
        text = apply_chunks(document.lines, chunks, document.ending, loose=loose)
    except Repeated as repeat:
        raise (CannotCheck if repeat.is_exact else Doubtful)(
            "apply",
            f"Hunk {repeat.number + 1} seems to be applied already, at {path}:{repeat.at + 1}; "
            "leave it out, or give the line number of the place that is meant.",
        ) from None
    except Misfit as failure:
        number = failure.args[0]
        problem = f"Hunk {number + 1} does not match {path}; write it again from the current text"
        if not loose:
            raise misfit(problem) from None
        chunk = chunks[number]
        raise not_found(problem, document, chunk.side("+"), chunk.start or 0) from None
    return document.saved(text, path)
