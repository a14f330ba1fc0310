"""Faults in how a file was saved: its text may be fine, and its bytes are not."""

from __future__ import annotations

import codecs
from collections.abc import Iterator

from editgate import languages
from editgate.analysis.facts import Facts
from editgate.analysis.marks import Mark
from editgate.languages.lexer import COMMENT
from editgate.model.attributes import attributes
from editgate.model.change import FileEdit
from editgate.model.source import Source, declared_encoding, split_mark


def saving_marks(facts: Facts, edit: FileEdit) -> Iterator[Mark]:
    for finder in (_disguise, _wide_encoding, _not_utf_8, _mark_before_shebang, _shebang_return):
        if mark := finder(facts, edit):
            yield mark


def _disguise(facts: Facts, edit: FileEdit) -> Mark | None:
    """A file is still in its language, unless the tree shows why it is not."""
    was = None if edit.added or edit.renamed else facts.language(edit.before)
    if was is None or facts.language(edit.after) or not edit.before.text.strip():
        return None
    if not languages.is_lfs_pointer(edit.after):
        message = f"the file is no longer {was.name}"
        return Mark(0, 1, message, "restore its text") if was.foreign else None
    if attributes(facts.change.after, edit.path).get("filter") == "lfs":
        return None
    help = "restore its text, or stage a `.gitattributes` that gives it `filter=lfs`"
    return Mark(0, len(edit.after.line(1)), "the file was replaced by a Git LFS pointer", help)


def _demand(facts: Facts, edit: FileEdit) -> str:
    language = facts.language(edit.after)
    return languages.TABLE[language.name].encoding if language else ""


def _git_converts(facts: Facts, edit: FileEdit) -> bool:
    return "working-tree-encoding" in attributes(facts.change.after, edit.path)


def _wide_encoding(facts: Facts, edit: FileEdit) -> Mark | None:
    was, now = (split_mark(side.data)[1] for side in (edit.before, edit.after))
    if now == "utf-8" or was != "utf-8" or not _demand(facts, edit) or _git_converts(facts, edit):
        return None
    message = f"the file is saved as {now[:6].upper()}, which its language does not read"
    return Mark(0, 1, message, "save it as UTF-8")


def _first_bad_byte(source: Source) -> int | None:
    mark, encoding = split_mark(source.data)
    if encoding == "utf-8" and not source.data.isascii():
        try:
            source.data.decode()
        except UnicodeDecodeError as error:
            # Such a file is read as Latin-1, one character for each byte.
            return len(source.data[len(mark) : error.start].replace(b"\r\n", b"\n"))
    return None


def _not_utf_8(facts: Facts, edit: FileEdit) -> Mark | None:
    demand, at = _demand(facts, edit), _first_bad_byte(edit.after)
    if (
        at is None
        or demand not in ("utf-8", "declared")
        or _first_bad_byte(edit.before) is not None
    ):
        return None
    declared = declared_encoding(edit.after.data) if demand == "declared" else None
    if (declared and not declared.lower().startswith("utf")) or _git_converts(facts, edit):
        return None
    # Older Pythons let such a byte pass in a comment.
    span = facts.masked(edit.after).span_around(at)
    tolerated = demand == "declared" and span is not None and span[2] == COMMENT
    return Mark(at, 1, "the file is not valid UTF-8", "save it as UTF-8", not tolerated)


def _mark_before_shebang(facts: Facts, edit: FileEdit) -> Mark | None:
    start = codecs.BOM_UTF8 + b"#!/"
    if not edit.after.data.startswith(start) or edit.before.data.startswith(codecs.BOM_UTF8):
        return None
    # A file that is only imported, or handed to its interpreter, does not need the line.
    is_script = edit.before.data.startswith(b"#!") or facts.is_in(edit.after, "shell")
    message = "a byte-order mark stands before `#!`, so the script cannot start"
    return Mark(0, 2, message, "save it as UTF-8 without the mark", is_script)


def _shebang_return(facts: Facts, edit: FileEdit) -> Mark | None:
    data = edit.after.data
    ends_in_return = data.startswith(b"#!/") and data[:500].partition(b"\n")[0].endswith(b"\r")
    if not ends_in_return or b"\r\n" in edit.before.data[:2000]:
        return None
    if edit.added and not facts.is_in(edit.after, "shell"):
        return None
    message = "the `#!` line ends in a carriage return, so the script cannot start"
    help = "save the file with LF line endings"
    return Mark(0, len(edit.after.line(1)), message, help, not edit.added)
