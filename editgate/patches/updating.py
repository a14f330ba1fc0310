"""What one update makes of one file's bytes."""

from __future__ import annotations

import re

from editgate.patches import binary
from editgate.patches.blobs import is_applied, is_blob, proved_result
from editgate.patches.cuts import sign_of_a_cut
from editgate.patches.document import Document, split_lines
from editgate.patches.operations import Update, misfit
from editgate.patches.replacing import not_found


def updated(path: str, data: bytes, update: Update) -> tuple[bytes | None, str]:
    """The new bytes, or None if a binary patch does not tell, and any sign that it is cut off."""
    if update.old and is_applied(data, update):
        raise misfit(f"{path} already holds this change; leave it out of the patch")
    is_stale = bool(update.old and update.old_blob) and not is_blob(data, update.old_blob)
    if update.binary:
        fits = not update.old or is_blob(data, update.old_blob)
        return binary.result_of(update.binary[0], data, path) if fits else None, ""
    # With no old line to look for, only the `index` line can tell that the file is another.
    is_blind = not all(c.side("+") for c in update.chunks) if update.chunks else not update.new
    if is_stale and is_blind and data:
        raise misfit(f"{path} has changed since the diff was made; make it again, with context")
    result = proved_result(data, update) if update.chunks else data
    lines: list[str] = []
    end = 0
    if result is None:
        result, lines, end = _placed(path, data, update)
    return result, sign_of_a_cut(update, data, result, lines, end)


def _placed(path: str, data: bytes, update: Update) -> tuple[bytes, list[str], int]:
    from editgate.patches.chunks import apply_chunks
    from editgate.patches.placement import NO_MATCH, NoPlace

    document = Document.of(data, path)
    # A diff that shows the mark decides what becomes of it. Any other edit leaves it alone.
    shows_mark = any(
        chunk.start is not None and "".join(chunk.side("+")[:1]).startswith("\ufeff")
        for chunk in update.chunks
    )
    if shows_mark and document.has_mark and document.encoding == "utf-8":
        document = Document("\ufeff" + document.text)
    chunks = [
        c._replace(lines=[(tag, document.adopt(text)) for tag, text in c.lines])
        for c in update.chunks
    ]
    lines, ending = document.lines, document.ending
    if ending == "\r" and any(re.search("\r(?!\n)", text) for c in chunks for _, text in c.lines):
        lines, ending = split_lines(document.text), "\n"  # To git, such a file is one line.
    try:
        text, end = apply_chunks(lines, chunks, ending)
    except NoPlace as failure:
        chunk = chunks[failure.number]
        problem = f"Hunk {failure.number + 1} {failure.problem.format(path=path)}"
        if failure.problem != NO_MATCH:
            raise misfit(problem) from None
        if heading := chunk.heading or "".join(chunk.anchors[-1:]).strip():
            problem = problem.replace(";", f" under `{heading[:80]}`;", 1)
        raise not_found(problem, document, chunk.side("+"), chunk.start or 0) from None
    return document.saved(text, path), lines, end
