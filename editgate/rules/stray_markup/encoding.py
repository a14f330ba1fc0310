"""Faults in how a file was saved: its text may be fine, and its bytes are not."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from posixpath import basename

from editgate import languages
from editgate.languages.stored import LFS_POINTER, is_stand_in
from editgate.model.attributes import attributes
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.text import declared_encoding, decode, wide_encoding
from editgate.rules.facts import Facts
from editgate.rules.stray_markup.artifacts import Artifact
from editgate.syntax.lexer import COMMENT

# Files whose tool reads less than the language in general does. "unmarked" is UTF-8 with no
# byte-order mark. The other words are those of the table of languages.
_READS = dict.fromkeys(
    """package.json package-lock.json npm-shrinkwrap.json pnpm-workspace.yaml pnpm-lock.yaml
    yarn.lock Dockerfile""".split(),
    "narrow",
) | dict.fromkeys(
    """pyproject.toml setup.cfg tox.ini tox.toml hatch.toml poetry.lock pdm.lock go.mod go.work
    composer.json composer.lock""".split(),
    "unmarked",
)
# Codecs that only Windows has, or that a package adds to Python.
_OTHER_CODECS = r"(?i): (?:mbcs|ansi|oem|dbcs|future[-_]\w+|pyxl)$"


def encoding_artifacts(facts: Facts, edit: FileEdit) -> Iterator[Artifact]:
    for finder in (
        _foreign_content,
        _wide_encoding,
        _refused_mark,
        _unknown_coding,
        _stray_byte,
        _mark_before_shebang,
        _shebang_return,
    ):
        if artifact := finder(facts, edit):
            yield artifact


def _foreign_content(facts: Facts, edit: FileEdit) -> Artifact | None:
    """A file is still in its language, unless the tree shows why it is not."""
    was = None if edit.added or edit.renamed else facts.syntax.language(edit.before)
    if was is None or facts.syntax.language(edit.after) or not edit.before.text.strip():
        return None
    if not edit.after.data.startswith(LFS_POINTER):
        message = f"the file is no longer {was.name}"
        return (
            Artifact(0, 1, message, "restore its text")
            if was.foreign and not is_stand_in(edit.after)
            else None
        )
    if attributes(facts.change.after, edit.path).get("filter") == "lfs":
        return None
    help = "restore its text, or stage a `.gitattributes` that gives it `filter=lfs`"
    return Artifact(0, len(edit.after.line(1)), "the file was replaced by a Git LFS pointer", help)


def _demand(facts: Facts, edit: FileEdit) -> str:
    language = facts.syntax.language(edit.after)
    usual = languages.TABLE[language.name].encoding if language else ""
    return _READS.get(basename(edit.path), usual)


def _git_converts(facts: Facts, edit: FileEdit) -> bool:
    return "working-tree-encoding" in attributes(facts.change.after, edit.path)


def _wide_encoding(facts: Facts, edit: FileEdit) -> Artifact | None:
    was, now = (wide_encoding(side.data) for side in (edit.before, edit.after))
    if was or not now or not _demand(facts, edit) or _git_converts(facts, edit):
        return None
    message = f"the file is saved as {now[:6].upper()}, which its tools do not read"
    return Artifact(0, 1, message, "save it as UTF-8")


def _refused_mark(facts: Facts, edit: FileEdit) -> Artifact | None:
    was, now = (side.data.startswith(codecs.BOM_UTF8) for side in (edit.before, edit.after))
    if was or not now or _demand(facts, edit) != "unmarked":
        return None
    message = "the file starts with a byte-order mark, which its tools do not read"
    return Artifact(0, 1, message, "save it as UTF-8 without the mark")


def _coding_error(source: Source) -> str:
    try:
        declared_encoding(source.data)
    except SyntaxError as error:
        return error.msg
    return ""


def _unknown_coding(facts: Facts, edit: FileEdit) -> Artifact | None:
    problem = _demand(facts, edit) == "declared" and _coding_error(edit.after)
    if not problem or _coding_error(edit.before):
        return None
    message = f"Python refuses this `coding` line ({problem})"
    is_sure = not re.search(_OTHER_CODECS, problem)
    help = "remove the line, and save the file as UTF-8"
    return Artifact(edit.after.text.find("coding"), len("coding"), message, help, is_sure)


def _stray_byte(facts: Facts, edit: FileEdit) -> Artifact | None:
    demand = _demand(facts, edit)
    if demand not in ("utf-8", "unmarked", "declared") or edit.after.data.isascii():
        return None
    now = decode(edit.after.data, edit.path)
    if now.first_stray is None or _git_converts(facts, edit) or _coding_error(edit.after):
        return None
    if decode(edit.before.data, edit.before.path).first_stray is not None:
        return None
    at = now.first_stray - now.text.count("\r\n", 0, now.first_stray)
    # Older Pythons let such a byte pass in a comment.
    span = facts.syntax.masked(edit.after).span_around(at)
    tolerated = demand == "declared" and span is not None and span[2] == COMMENT
    message = f"the file is not valid {now.encoding.upper()}"
    return Artifact(at, 1, message, "save it as UTF-8", not tolerated)


def _mark_before_shebang(facts: Facts, edit: FileEdit) -> Artifact | None:
    start = codecs.BOM_UTF8 + b"#!/"
    if not edit.after.data.startswith(start) or edit.before.data.startswith(codecs.BOM_UTF8):
        return None
    # A file that is only imported, or handed to its interpreter, does not need the line.
    is_script = edit.before.data.startswith(b"#!") or facts.syntax.is_in(edit.after, "shell")
    message = "a byte-order mark stands before `#!`, so the script cannot start"
    return Artifact(0, 2, message, "save it as UTF-8 without the mark", is_script)


def _shebang_return(facts: Facts, edit: FileEdit) -> Artifact | None:
    data = edit.after.data
    ends_in_return = data.startswith(b"#!/") and data[:500].partition(b"\n")[0].endswith(b"\r")
    if not ends_in_return or b"\r\n" in edit.before.data[:2000]:
        return None
    if edit.added and not facts.syntax.is_in(edit.after, "shell"):
        return None
    message = "the `#!` line ends in a carriage return, so the script cannot start"
    help = "save the file with LF line endings"
    return Artifact(0, len(edit.after.line(1)), message, help, not edit.added)
